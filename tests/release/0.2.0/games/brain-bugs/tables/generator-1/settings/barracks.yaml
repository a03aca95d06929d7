format: 1
places:
  - name: Inkerman Barracks
    description: A soot-black Victorian pile in a garrison town. A royal visit is nine days off, and everything that stands still is being painted.
  - name: Camp Drizzle
    description: That is not its name on the map, but nobody uses the other one. A moorland training depot, halfway through a new intake.
  - name: Fort Resolute
    description: A windswept island base guarding something that was removed years ago. The ferry comes once a week.
  - name: Saltby Lines
    description: The regiment is just home from a long tour and has not unpacked. Nobody is quite who their family remembers.
  - name: Depot Nineteen
    description: Forty huts and a mile of warehouses, due to close at the end of the year. First, every item must be accounted for.
  - name: Camp Concord
    description: A peacekeeping base in a quiet valley, shared by six nations. They have agreed on everything except breakfast.
aspects:
  - All leave is cancelled until somebody owns up.
  - The regimental goat holds a rank and must be saluted.
  - Kit inspections come without warning, day or night.
  - When one person slips up, the whole unit runs.
  - Anything can be had in exchange for decent biscuits.
  - Rumours of a posting overseas change by the hour.
  - Nobody may talk shop or pull rank in the boxing gym.
  - One hut is out of bounds, and no one recalls why.
  - Everyone knows about the gap in the fence.
  - A television crew is filming a series on army life.
  - Nobody informs on a room-mate, whatever they have done.
  - A rival regiment has sworn to steal the mess silver.
  - The families’ group chat outpaces military intelligence.
  - An exercise is running, and any emergency may be part of it.
bugs:
  advantages:
    - Soldiers dig holes and then obligingly sleep in them.
    - The assault course takes everyone face down through the mud.
    - A forgotten bunker lies right under the sleeping quarters.
    - Nobody looks closely at what is in the stew.
    - Reporting sick is frowned upon, whatever is wriggling.
    - Camouflage paint hides the marks of entry.
  hindrances:
    - Every uniform is soaked in insect repellent.
    - Regulation haircuts leave nowhere to hide.
    - Marching boots bring the tunnels down.
    - The sniffer dogs have learnt a new smell.
    - Medical checks are due, and they include the ears.
    - The floors are scrubbed with bleach every dawn.
cyber:
  advantages:
    - An order over the radio is obeyed first and queried later.
    - The radar mast has an excellent view of the stars.
    - Everyone has been issued a new earpiece.
    - Blank faces and perfect timing earn promotion here.
    - Anything marked secret goes unquestioned.
    - Every soldier wears a fitness tracker, even in bed.
  hindrances:
    - The signals unit jams all frequencies for practice.
    - The base computers are thirty years old and do not connect.
    - Personal telephones are locked in a tin at the gate.
    - Army slang has so far resisted all decoding.
    - Hosts fall into step with each other, even off duty.
    - The generator cuts out at midnight to save fuel.
given_names:
  - Abdul
  - Alisha
  - Anil
  - Bronwen
  - Bilal
  - Carys
  - Connor
  - Dev
  - Dionne
  - Efua
  - Euan
  - Fatima
  - Finlay
  - Gemma
  - Gurpreet
  - Harvey
  - Hye-jin
  - Idris
  - Ines
  - Jade
  - Jerome
  - Kasia
  - Kwame
  - Liam
  - Lucia
  - Malik
  - Mere
  - Nadia
  - Niall
  - Owen
  - Oksana
  - Paolo
  - Pema
  - Rashid
  - Roxanne
  - Shona
  - Stefan
  - Tevita
  - Tess
  - Usha
  - Vikram
  - Vanessa
  - Warren
  - Wei
  - Yasmin
  - Yaw
  - Zara
  - Zoltan
family_names:
  - Acheampong
  - Ali
  - Baptiste
  - Barzani
  - Campbell
  - Chowdhury
  - Costa
  - Dhillon
  - Duffy
  - Edwards
  - Evans
  - Farouk
  - Fonua
  - Gallagher
  - Gurung
  - Hussain
  - Hargreaves
  - Igwe
  - Ismail
  - Jenkins
  - Joseph
  - Kamara
  - Kim
  - Koroi
  - Limbu
  - Lopez
  - MacLeod
  - Mahlangu
  - Morgan
  - Naidoo
  - Nowak
  - Obi
  - O’Rourke
  - Patel
  - Petrescu
  - Quaye
  - Rai
  - Reyes
  - Singh
  - Sutcliffe
  - Thapa
  - Tran
  - Uddin
  - Vickers
  - Walcott
  - Yeung
  - Young
  - Zaman
leaders:
  - {role: Colonel, twists: [who dreads retiring on Friday, whose medal belongs to a friend, with a child among the new recruits]}
  - {role: Brigadier, twists: [who came to inspect and never left, writing a memoir short on events, who has mislaid a tank]}
  - {role: Base Commander, twists: [hiding a letter from the ministry, who meant to join the navy, with eight generals for ancestors]}
  - {role: Commandant, twists: [sent to clean the place up, who was once thrown out of this camp, with one last shot at making general]}
branches:
  - name: the rifle company
    rank_4:
      - {role: Infantry Major, twists: [who lost a war game to cadets, who visits one grave every week]}
      - {role: Company Commander, twists: [passed over three times, who has volunteered everyone]}
    rank_3:
      - {role: Lieutenant, twists: [who once invaded the wrong country, whose parents ring the base daily]}
      - {role: Platoon Commander, twists: [three weeks out of the academy, who misses life in the ranks]}
      - {role: Infantry Captain, leans: body, twists: [with two weddings booked, training for the South Pole]}
    rank_2:
      - {role: Drill Sergeant, leans: body, twists: [under orders to rest that voice, who writes picture books]}
      - {role: Platoon Sergeant, leans: body, twists: [covering for an absent soldier, who taught half the officers]}
      - {role: Corporal, twists: [promoted over a best friend, on a third go at the same stripe]}
      - {role: Range Sergeant, leans: body, twists: [one bullet short at the count, protecting a nest behind target six]}
    rank_1:
      - {role: Private, twists: [who signed up after a break-up, who has just won the lottery]}
      - {role: Recruit, leans: body, twists: [who cannot tell left from right, enlisted under a cousin’s name]}
      - {role: Sentry, leans: body, twists: [who let in a very convincing general, who saw something and logged a fox]}
      - {role: Sharpshooter, twists: [who needs glasses and is hiding it, banned from every funfair]}
      - {role: Reservist, twists: [who is a judge on weekdays, who told the family it was a spa break]}
  - name: stores and transport
    rank_4:
      - {role: Quartermaster, leans: mind, twists: [with nine thousand left boots, who has signed for a missing bridge]}
      - {role: Logistics Major, leans: mind, twists: [whose whole system is one notebook, being courted by a supplier]}
    rank_3:
      - {role: Transport Captain, twists: [who has lost a driving licence, with a convoy a week overdue]}
      - {role: Supply Lieutenant, twists: [who added a zero to the order, sent to find out who is stealing]}
      - {role: Depot Captain, twists: [dreading the stocktake, storing a whole divorce in shed four]}
    rank_2:
      - {role: Stores Sergeant, twists: [who can get anything by Tuesday, with a booming online shop]}
      - {role: Catering Sergeant, twists: [who once ran a top restaurant, feeding hundreds on small change]}
      - {role: Motor Sergeant, twists: [building a racing car from spares, who knows who dented the staff car]}
      - {role: Fuel Corporal, twists: [trying to give up smoking, whose gauges and books disagree]}
    rank_1:
      - {role: Driver, twists: [who hears everything from the back seat, running a taxi service after dark]}
      - {role: Duty Private, twists: [on potatoes for a remark, whose gran’s curry could win a war]}
      - {role: Fitter, twists: [with one bolt left over, sending every penny to an island home]}
      - {role: Stock Checker, twists: [who has built a den in the stacks, with a doctorate and a wrong posting]}
      - {role: Forklift Operator, twists: [who dropped the secret crate, with twelve days left to serve]}
  - name: signals and intelligence
    rank_4:
      - {role: Signals Major, leans: mind, twists: [who has been ignoring an odd noise, whose emails are printed out to read]}
      - {role: Intelligence Major, leans: mind, twists: [hunting an imaginary mole, who left a laptop on a train]}
    rank_3:
      - {role: Signals Captain, leans: mind, twists: [who replied to all, wooing someone in Morse code]}
      - {role: Security Captain, twists: [whose own vetting has come back, who shredded the wrong file]}
      - {role: Cipher Lieutenant, leans: mind, twists: [who hides clues in crosswords, who has read next month’s orders]}
    rank_2:
      - {role: Radio Sergeant, twists: [who runs a pirate music station, who can mimic any officer]}
      - {role: Watch Corporal, twists: [who once raised the alarm for geese, with a new baby and no sleep]}
      - {role: Systems Sergeant, leans: mind, twists: [who knows everyone’s searches, keeping it all going with tape]}
      - {role: Map Room Sergeant, leans: mind, twists: [who added a village for a joke, planning a very long walk]}
    rank_1:
      - {role: Signaller, twists: [who garbled an order and improved it, playing chess with the other side]}
      - {role: Cable Layer, leans: body, twists: [who dug up a wire on no plan, who cut off the nearest town]}
      - {role: Drone Operator, twists: [who has lost one over the town, recruited at a gaming contest]}
      - {role: Radio Carrier, leans: body, twists: [blamed for every bad message, waiting on a call from the hospital]}
      - {role: Log Keeper, twists: [who has one page to rewrite, whose dating match outranks everyone]}
  - name: the medical wing
    rank_4:
      - {role: Chief Medical Officer, leans: mind, twists: [hiding a test result, who once missed an outbreak]}
      - {role: Surgeon Major, leans: mind, twists: [whose hand has started to shake, who trained as a vet]}
    rank_3:
      - {role: Medical Captain, leans: mind, twists: [who signs off anyone homesick, writing a paper on army feet]}
      - {role: Nursing Captain, twists: [who has seen every officer cry, asked to alter a chart]}
      - {role: Ward Lieutenant, twists: [with a patient on no list, who wants one more tour]}
    rank_2:
      - {role: Medical Sergeant, twists: [writing a book of excuses, reprimanded for saving a life]}
      - {role: Ambulance Corporal, leans: body, twists: [who uses the siren for chips, who dreams of one bad road]}
      - {role: Clinic Sergeant, twists: [whose cupboard is a box short, treating the locals after hours]}
      - {role: Hygiene Corporal, twists: [about to close the cookhouse, who found a medal in a drain]}
    rank_1:
      - {role: Stretcher Bearer, leans: body, twists: [who once dropped a general, who refuses to carry a weapon]}
      - {role: Ward Orderly, twists: [smuggling in a patient’s dog, revising for medical school]}
      - {role: Trainee Medic, twists: [who has only practised on oranges, who spotted what the doctors missed]}
      - {role: Practice Casualty, twists: [hoping for an acting career, left on a hillside since Monday]}
      - {role: Records Clerk, twists: [officially dead through a typo, who knows everyone’s real age]}
