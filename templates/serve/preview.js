import { follow, patch, say } from "./live.js";

follow(() => "events", {
  view({ html, said }) {
    patch(document.getElementById("view"), html);
    say(said);
  },
});
