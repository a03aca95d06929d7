format: 1
places:
  - name: The Palace of Belle Ennui
    description: Nine hundred rooms, of which four are warm. The court is preparing a jubilee that the treasury cannot afford.
  - name: The Winter Court of Orlavia
    description: A gilded palace beside a frozen lake. Three foreign suitors have arrived for one royal hand, and none can leave until the thaw.
  - name: The Court of Lesser Marn
    description: The grandest court in the smallest realm on the map. All four borders can be seen from the ballroom.
  - name: The Water Palace
    description: Marble pavilions on a lagoon, linked by bridges and gossip. Carnival begins tonight and lasts until someone dares to stop it.
  - name: The Court in Exile
    description: A whole royal household in a borrowed summer palace, keeping up every ceremony. The owner would like it back.
  - name: Highmourn
    description: A court in its twelfth year of official mourning. The black drapes come down on Sunday, and everyone has plans.
aspects:
  - Nobody may sit, eat or sneeze before their betters.
  - Favour is measured by how near the throne one may stand.
  - Every letter is opened, read and beautifully resealed.
  - Bad news may only be delivered in verse.
  - Duels are forbidden, and take place behind the orangery.
  - Servants move through the walls and are officially invisible.
  - The succession is disputed, though never aloud.
  - Whatever the ruler does by accident is the fashion by evening.
  - A gift can be neither refused nor left unreturned.
  - The royal spaniel outranks most of the nobility.
  - An unsigned pamphlet reports each week’s scandals correctly.
  - Any subject may ask one favour at the morning audience.
  - The great families are split between the Roses and the Lilies.
  - There is a language of fans, and mistakes in it are binding.
bugs:
  advantages:
    - The towering wigs have room for a whole brood.
    - The garden grotto goes down much farther than was ordered.
    - Truffles are the craze, and nobody asks what dug them up.
    - Every greeting involves a kiss beside the ear.
    - Jewelled beetles are worn as brooches this season.
    - It would be unforgivably rude to mention a twitch.
  hindrances:
    - Clouds of perfume blot out the scent of the Hive.
    - Every dish is sieved, prodded and tasted for poison.
    - There is no cover on an acre of polished marble.
    - The face powder is mostly arsenic.
    - Peacocks patrol the lawns and swallow anything with legs.
    - The beds are scorched with warming pans every night.
cyber:
  advantages:
    - The hall of mirrors multiplies starlight a thousandfold.
    - Crowns and coronets make excellent receivers.
    - Etiquette is a program, and everyone already runs it.
    - Nothing is decided without consulting the stars.
    - A clockwork chess player is welcome in every salon.
    - The chandeliers chime the signal from room to room.
  hindrances:
    - Nobody here ever says what they mean.
    - The lead roof muffles the signal in all but the top rooms.
    - No two of the four hundred palace clocks agree.
    - Hosts bow with a precision that causes talk.
    - A craze for magnets is playing havoc with reception.
    - A courtier who cannot make a joke is soon frozen out.
given_names:
  - Amalia
  - Anton
  - Aurelie
  - Benedek
  - Bianca
  - Casimir
  - Celeste
  - Cosimo
  - Delphine
  - Dmitri
  - Eleonor
  - Emil
  - Fabian
  - Fleur
  - Gaspard
  - Giselle
  - Hector
  - Honora
  - Isidore
  - Ilse
  - Jasper
  - Juliana
  - Klaus
  - Katya
  - Leopold
  - Lavinia
  - Maxim
  - Mirabel
  - Nikolai
  - Ninette
  - Octavia
  - Orlando
  - Philippa
  - Prosper
  - Quentin
  - Rosalind
  - Rupert
  - Sabine
  - Silvio
  - Theodora
  - Tristan
  - Ulrike
  - Valentin
  - Violette
  - Wolfram
  - Xavier
  - Yolande
  - Zenobia
family_names:
  - Albrecht
  - Amory
  - Beaumont
  - Bellacqua
  - Carvalho
  - Chastain
  - Corvino
  - Delacourt
  - Dufresne
  - Esterly
  - Falkenau
  - Fontaine
  - Galliard
  - Grisaille
  - Hartenau
  - Hautbois
  - Isenberg
  - Jolivet
  - Kestrin
  - Lacroix
  - Lindqvist
  - Malvern
  - Merriot
  - Montclair
  - Nerval
  - Novotny
  - Orsolo
  - Pavane
  - Pellerin
  - Quenby
  - Ravenel
  - Rosenthal
  - Sandoval
  - Sorrel
  - Tancred
  - Trevanion
  - Urbino
  - Valmont
  - Vasary
  - Verity
  - Waldeck
  - Wyvill
  - Zeller
  - de Lisle
  - de Vere
  - von Alt
  - di Rocca
  - van Doorn
leaders:
  - {role: Monarch, twists: [who slips out to work in a bakery, who was swapped at birth and knows it, with an abdication speech in one sleeve]}
  - {role: Regent, twists: [who has mislaid the infant heir, with one month of power left, who signs whatever is on top]}
  - {role: Sovereign, twists: [who has never been told no, in love with an unsuitable botanist, whose double is more popular]}
  - {role: Heir Apparent, twists: [who keeps putting off the crowning, who was a goatherd until last year, whose crowned parent will not get up]}
branches:
  - name: the bedchamber
    rank_4:
      - {role: High Chamberlain, twists: [who sells the right to knock, sitting on the late ruler’s will]}
      - {role: Royal Favourite, twists: [who can feel the favour cooling, who would love one evening off]}
    rank_3:
      - {role: Keeper of the Robes, twists: [who rents them out by night, who ordered last year’s colour]}
      - {role: Keeper of the Jewels, twists: [who knows they are paste, blackmailed over an earring]}
      - {role: Royal Companion, twists: [obliged to lose at cards, paid to report every word]}
    rank_2:
      - {role: Senior Dresser, twists: [who found a note in a royal cuff, who starts fashions for a bet]}
      - {role: Bedchamber Usher, twists: [who hears royal sleep talk, who opened the wrong door once]}
      - {role: Linen Keeper, twists: [who knows who slept where, knotting sheets for an elopement]}
      - {role: Head Valet, twists: [who attends balls in borrowed silk, with a better offer from abroad]}
    rank_1:
      - {role: Page, twists: [paid by three different factions, who has taught the parrot treason]}
      - {role: Fire Lighter, twists: [who dozed off in the royal bed, who saw the painting’s eyes move]}
      - {role: Shoe Polisher, twists: [who knows who was in the maze, often mistaken for royalty]}
      - {role: Laundry Hand, leans: body, twists: [with a stain to explain, sending every coin to a sick sister]}
      - {role: Lapdog Walker, twists: [hoping nobody spots the new dog, who meets a spy by the fountain]}
  - name: the chancery
    rank_4:
      - {role: Chancellor, leans: mind, twists: [who has promised war and peace alike, whose memoirs have gone missing]}
      - {role: Spymaster, leans: mind, twists: [whose agents are all imaginary, ordered to investigate an old flame]}
    rank_3:
      - {role: Secretary of State, leans: mind, twists: [who ceded a province by a comma, with a coach always waiting]}
      - {role: Keeper of the Seal, twists: [who has been using a jam lid, holding back one death warrant]}
      - {role: Privy Counsellor, twists: [who has not been asked in years, in the pay of two foreign powers]}
    rank_2:
      - {role: Cipher Clerk, leans: mind, twists: [who has decoded a proposal, who lost the key and is guessing]}
      - {role: Archivist, leans: mind, twists: [who can prove the wrong line reigns, erasing a relative page by page]}
      - {role: Private Secretary, leans: mind, twists: [who can do the royal signature, writing both sides of a feud]}
      - {role: Petitions Clerk, twists: [granting small wishes on the sly, whose own plea is at the bottom]}
    rank_1:
      - {role: Copyist, twists: [who always makes one extra copy, who left a vital word out of a treaty]}
      - {role: Messenger, leans: body, twists: [who has swapped two letters, banished twice for bringing bad news]}
      - {role: Quill Cutter, twists: [who reads the blotters backwards, with a plan to end all taxes]}
      - {role: Wax Melter, twists: [with the royal seal burnt on a thumb, seeking a pardon for a mother]}
      - {role: Door Listener, twists: [who has heard too much to resign, falling in love with a voice]}
  - name: the ceremonies
    rank_4:
      - {role: Grand Marshal, twists: [who invents the ancient customs, who once crowned the wrong head]}
      - {role: Master of Revels, twists: [who must top last year’s volcano, staging a play to catch a thief]}
    rank_3:
      - {role: Chief Herald, leans: mind, twists: [who sells ancestors by the yard, who has left one name off the list]}
      - {role: Pageant Director, twists: [with forty swans and no plan, whose finale hides an escape]}
      - {role: Master of Protocol, leans: mind, twists: [who was born in a fish market, with two envoys and one chair]}
    rank_2:
      - {role: Dancing Tutor, leans: body, twists: [who makes matches in the minuet, wanted in three other capitals]}
      - {role: Stage Manager, twists: [who has found a real dagger, who has a trapdoor for every need]}
      - {role: Procession Usher, twists: [who once led everyone into a pond, taking bribes for the front row]}
      - {role: Senior Jester, twists: [who means every word, who would like to be a diplomat]}
    rank_1:
      - {role: Trumpeter, twists: [who has been miming for years, with a rude fanfare for each noble]}
      - {role: Train Bearer, twists: [who trod on it at the worst moment, who sees what changes hands]}
      - {role: Petal Strewer, twists: [in the grip of hay fever, with a claim to a duchy]}
      - {role: Canopy Carrier, leans: body, twists: [a foot taller than the other three, sworn to a very small revolution]}
      - {role: Understudy, twists: [who knows every part at court, suspected of greasing the stairs]}
  - name: the royal table
    rank_4:
      - {role: High Steward, twists: [who has pawned the second-best throne, with a relative in every post]}
      - {role: Grand Cupbearer, twists: [who saw the powder go in, who inherited the job and a feud]}
    rank_3:
      - {role: Master of Feasts, twists: [seating two sworn foes together, serving the same peacock all week]}
      - {role: Royal Chef, twists: [whose great dish is a stolen recipe, who cannot match a nursery pudding]}
      - {role: Comptroller, leans: mind, twists: [who has counted the spoons twice, feeding an orphanage off the books]}
    rank_2:
      - {role: Head Butler, twists: [who refills the rare bottles, who is owed a dukedom for silence]}
      - {role: Pastry Cook, twists: [building the palace in sugar, who baked a ring in the wrong tart]}
      - {role: Table Captain, twists: [who runs a book on who falls next, who spilt soup and started a war]}
      - {role: Silver Keeper, twists: [who is one fork short, engaged to a reformed burglar]}
    rank_1:
      - {role: Food Taster, twists: [who has felt odd since Tuesday, immune to everything but cheese]}
      - {role: Napkin Folder, twists: [who signals abroad in swans, last of a once mighty family]}
      - {role: Dish Carrier, leans: body, twists: [who has never had a hot meal, waiting for one word with the throne]}
      - {role: Ice Fetcher, leans: body, twists: [who found someone in the ice house, homesick for the mountains]}
      - {role: Crumb Sweeper, twists: [who was under the table for a plot, saving up to buy a title]}
