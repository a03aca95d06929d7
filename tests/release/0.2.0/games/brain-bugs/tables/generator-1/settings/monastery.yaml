format: 1
places:
  - name: The House of the Still Lamp
    description: A mountain cloister, open to anyone who can climb its three thousand steps. Its lamp has burned for six centuries, officially.
  - name: Saint Brannock’s on the Tide
    description: A double house of monks and nuns on a rock cut off twice a day by the sea. The pilgrim season opens tomorrow.
  - name: The Abbey of Sweet Pastures
    description: Founded in poverty, and ruined by the success of its cheese. Brothers and sisters alike await a stern visitor from the mother house.
  - name: The Wayfarers’ Rest
    description: A mixed order keeps this refuge at the top of a snowy pass. It has never turned anyone away, and it is getting very full.
  - name: The Cloister of Last Things
    description: Its men and women have calculated the end of the world four times. The fifth date is a week on Tuesday.
  - name: Thornhallow
    description: A vast forest abbey built for five hundred, where a few dozen men and women keep the Rule and move the buckets when it rains.
aspects:
  - Silence is kept from dusk to dawn, so everyone signs.
  - Faults are confessed aloud before the whole house each morning.
  - Nobody may own anything, and everybody has one thing hidden.
  - The founder’s preserved thumb is said to point at liars.
  - A bell rules every hour, and lateness is noticed.
  - The house is bitterly split over one word in the evening chant.
  - One shelf of the library is chained shut.
  - Any guest may claim sanctuary for forty days.
  - Only one room has a fire, and all gossip happens there.
  - Nobody may ask who anyone was before they came.
  - The great fast has begun, and tempers are thin.
  - Once a year the lowest rules for a day, and that day is near.
  - A hermit in the wall answers one question a week.
  - Great matters are voted on with black and white beans.
bugs:
  advantages:
    - The crypt opens on caves that nobody has mapped.
    - The Rule forbids harming anything that creeps or crawls.
    - A deep hood hides a multitude of legs.
    - Everyone lies face down on the floor several times a day.
    - Writhing is taken as a sign of grace.
    - The mushroom cellar supplies every meal.
  hindrances:
    - Incense leaves a rider drowsy and confused.
    - The monastery bees know a rival hive when they smell one.
    - The deepest note of the chant shakes a rider loose.
    - Everyone washes in icy water before dawn.
    - The house tonic is nine parts wormwood.
    - Years of self-scrutiny make a strange thought easy to spot.
cyber:
  advantages:
    - Everyone here is already listening for a voice from above.
    - The great bell rings in sympathy with the signal.
    - The whole house rises at midnight and crosses a starlit yard.
    - Whatever is written in a margin gets copied for ever.
    - Meditation leaves a mind with plenty of free space.
    - The chapel dome gathers the signal like a dish.
  hindrances:
    - There is not an inch of wire in the whole house.
    - Stained glass breaks the signal into pretty nonsense.
    - The order’s teaching riddles trap a logical mind for hours.
    - Hosts glow faintly in the dark, which draws a crowd.
    - Every new idea must be considered for seven years.
    - A host cannot help correcting the holy calendar aloud.
given_names:
  - Aidan
  - Ambrose
  - Anselm
  - Bede
  - Benedict
  - Brigid
  - Cadoc
  - Clare
  - Columba
  - Crispin
  - Cuthbert
  - Damian
  - Dorcas
  - Dunstan
  - Ebba
  - Eulalia
  - Fergus
  - Felicity
  - Gall
  - Gertrude
  - Giles
  - Hilda
  - Hilary
  - Ignatius
  - Ita
  - Jerome
  - Jutta
  - Kevin
  - Kenelm
  - Linus
  - Lioba
  - Macrina
  - Martin
  - Mildred
  - Ninian
  - Odile
  - Oswin
  - Paulina
  - Perpetua
  - Quirin
  - Radegund
  - Rufus
  - Swithin
  - Tabitha
  - Thecla
  - Urban
  - Verena
  - Wilfrid
family_names:
  - of Ely
  - of Wick
  - of Diss
  - of Looe
  - of Rye
  - of Yell
  - of Thirsk
  - of Troon
  - of Sligo
  - of Tenby
  - of Bruges
  - of Ghent
  - of Cadiz
  - of Riga
  - of Axum
  - of Tyre
  - of Nowhere
  - of the Ash
  - of the Tor
  - the Less
  - the Second
  - the Other
  - the Found
  - Ashdown
  - Barefoot
  - Bellamy
  - Candlemas
  - Chantry
  - Dovecote
  - Eastwell
  - Fairlie
  - Goodhew
  - Greyling
  - Holloway
  - Lammas
  - Lovelace
  - Makepeace
  - Merrill
  - Newbold
  - Orchard
  - Palmer
  - Pardoe
  - Rushlight
  - Sallow
  - Thorne
  - Tidwell
  - Woodruff
  - Yule
leaders:
  - {role: Superior, twists: [who has heard no answer in ten years, elected as a stopgap forty years ago, who is hiding from a throne]}
  - {role: Head of the Order, twists: [who faked the great miracle, who longs to be a hermit, who must name an heir by Sunday]}
  - {role: Guardian, twists: [who has promised the house to a bank, whose old gang has come to visit, who alone knows the founder’s last words]}
  - {role: Living Saint, twists: [who wishes people would stop it, expected to do a wonder on Friday, whose mother is coming to stay]}
branches:
  - name: the chapel
    rank_4:
      - {role: Precentor, twists: [who has begun to lose the high notes, who took the best hymn from a tavern]}
      - {role: Dean of the Chapel, twists: [who dreamt the roof fell in, already canvassing for votes]}
    rank_3:
      - {role: Sacristan, twists: [who let the holy flame go out, who finds the altar moved each dawn]}
      - {role: Keeper of Relics, twists: [with one saint’s three elbows, who has lent one to a sick child]}
      - {role: Master of Rites, leans: mind, twists: [who has skipped a page for years, planning a rival’s funeral early]}
    rank_2:
      - {role: Cantor, twists: [who sings to one face in the crowd, hearing an extra voice in the choir]}
      - {role: Vigil Leader, twists: [who slept through a miracle, waiting up for someone who left]}
      - {role: Shrine Warden, twists: [who oils the weeping statue, who reads the prayers people leave]}
      - {role: Chapel Steward, twists: [who borrows from the alms box, who seats enemies in the draught]}
    rank_1:
      - {role: Novice, twists: [with a bag packed under the bed, who came for one night’s shelter]}
      - {role: Bell Ringer, leans: body, twists: [who rang thirteen last night, who shortens the fasts by a minute]}
      - {role: Chorister, twists: [asked to sing more quietly, whose family wants its heir back]}
      - {role: Incense Bearer, twists: [trying out a new blend, who once set a bishop alight]}
      - {role: Candle Snuffer, twists: [having inconvenient visions, who saw who came to the crypt]}
  - name: the library
    rank_4:
      - {role: Librarian, leans: mind, twists: [who has read the forbidden book, who swapped a farm for one volume]}
      - {role: Master of Letters, leans: mind, twists: [corresponding with a heretic, who found the founder’s diary]}
    rank_3:
      - {role: Chronicler, leans: mind, twists: [who has written up next week, leaving one year out of the record]}
      - {role: Scriptorium Head, leans: mind, twists: [a hundred pages behind, who forged the house’s charter]}
      - {role: Chief Translator, leans: mind, twists: [who has found a fatal comma, bluffing in the sacred tongue]}
    rank_2:
      - {role: Illuminator, twists: [who gives the demons familiar faces, running out of blue]}
      - {role: Senior Scribe, leans: mind, twists: [one page from a life’s work, whose hand wrote something by itself]}
      - {role: Bookbinder, twists: [who found a map inside a cover, stitching love poems into the spines]}
      - {role: Corrector, leans: mind, twists: [who let one glorious error stand, conducting a feud in the margins]}
    rank_1:
      - {role: Ink Grinder, twists: [stained blue to the elbows, who has stumbled on gunpowder]}
      - {role: Junior Copyist, twists: [who copies but cannot read, who blames the blots on a demon]}
      - {role: Page Ruler, twists: [who yearns to draw a curve, left at the gate as a baby]}
      - {role: Parchment Scraper, leans: body, twists: [who saves what was erased, who used to be a famous poet]}
      - {role: Book Fetcher, twists: [once lost in the stacks for days, sent here to steal one page]}
  - name: the kitchen and farm
    rank_4:
      - {role: Cellarer, leans: mind, twists: [who has sold next year’s harvest, who alone knows the liqueur recipe]}
      - {role: Steward of Lands, leans: mind, twists: [who forgives rents and hides it, at law with the abbey next door]}
    rank_3:
      - {role: Kitchener, twists: [who has ruled that duck is a fish, with nine days of flour left]}
      - {role: Grange Keeper, twists: [with a family in the village, who prayed for rain and overdid it]}
      - {role: Granary Keeper, twists: [whose bins never seem to empty, hoarding against a dream of famine]}
    rank_2:
      - {role: Brewer, twists: [who has vowed never to taste it, whose last batch caused prophecies]}
      - {role: Beekeeper, twists: [who tells the bees every secret, whose swarms are all leaving]}
      - {role: Head Gardener, twists: [breeding peas and taking notes, with one bed nobody may dig]}
      - {role: Cheesemaker, twists: [who has found a face in the rind, ageing one wheel for an old love]}
    rank_1:
      - {role: Pail Carrier, twists: [who once commanded an army, doing penance for another’s fault]}
      - {role: Barrow Pusher, twists: [who preaches to the goats, who knows the way over the wall]}
      - {role: Woodcutter, leans: body, twists: [who took vows to escape a hanging, carving toys for a child never met]}
      - {role: Pot Scourer, twists: [who found enlightenment on Monday, trading pies for news of home]}
      - {role: Yard Hand, twists: [who has uprooted the holy thorn, a day from the end of a long penance]}
  - name: the guest house and infirmary
    rank_4:
      - {role: Hospitaller, twists: [who has given away the roof money, sheltering a deposed tyrant]}
      - {role: Grand Almoner, twists: [who was once a beggar at this gate, wooing a donor who will not die]}
    rank_3:
      - {role: Infirmarian, leans: mind, twists: [whose wonder cure is soup, keeping a strange fever quiet]}
      - {role: Guest Warden, twists: [who has recognised a visitor, with one bed and two ambassadors]}
      - {role: Pilgrim Marshal, twists: [who has never been anywhere, who comes up one pilgrim short]}
    rank_2:
      - {role: Herbalist, leans: mind, twists: [missing a jar from the top shelf, who tries every remedy first]}
      - {role: Gatekeeper, twists: [who turned away a possible angel, whose spouse calls every spring]}
      - {role: Night Nurse, twists: [burdened with a deathbed secret, who smuggles in bacon for the sick]}
      - {role: Dormitory Keeper, twists: [who finds one bed always warm, running a very quiet dice game]}
    rank_1:
      - {role: Foot Washer, twists: [who can tell where anyone has been, who was born to a fortune]}
      - {role: Bed Maker, twists: [who found a sword under a mattress, in love with a yearly pilgrim]}
      - {role: Soup Ladler, twists: [looking for one face in the queue, suspected of multiplying the loaves]}
      - {role: Bandage Roller, twists: [who was cured and will not go, due to take final vows at dawn]}
      - {role: Baggage Carrier, leans: body, twists: [walking off a terrible oath, who has swapped two pilgrims’ bags]}
