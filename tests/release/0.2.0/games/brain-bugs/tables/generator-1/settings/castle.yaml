format: 1
places:
  - name: Harrow Gap
    description: A squat fortress plugging the only pass through the mountains. The enemy has not come for thirty years, but there is smoke on the far side.
  - name: Pennyford Castle
    description: It guards a river crossing and lives on the tolls. The river is slowly moving somewhere else.
  - name: Gannet Rock
    description: A sea fort on the last crag of the kingdom, streaked white by birds. The supply ship is three weeks late.
  - name: Newkeep
    description: The pride of the border, or it will be when the north wall is finished. For now that side is painted canvas.
  - name: Mirewatch
    description: A fortress in the border fens that sinks an inch a year. The old great hall is now the cellar.
  - name: Turncoat Tower
    description: This moorland stronghold has changed hands eleven times and keeps both flags ready. The truce runs out at the new moon.
aspects:
  - The gates are barred at dusk and open for nobody.
  - The password changes daily and is usually a vegetable.
  - Nobody has been paid since last winter.
  - Half the garrison has family across the border.
  - Everyone eats in one hall, seated strictly by rank.
  - There is said to be a spy within the walls.
  - A hostage from over the border has the best bedroom.
  - Any quarrel may be settled by wrestling in the yard.
  - The stores hold salt herring and very little else.
  - A whisper on the great stair can be heard in the kitchen.
  - Sleeping on watch is the one crime never forgiven.
  - The secret passage is known to all and used as a short cut.
  - A royal inspector is expected any day.
  - Legend says the castle will fall when its last raven leaves.
bugs:
  advantages:
    - A forgotten tunnel comes up behind the bread ovens.
    - The garrison sleeps in heaps on the straw.
    - A helmet hides almost anything.
    - Everyone itches already.
    - The privy shafts lead to every floor.
    - The sentries look outwards and never down.
  hindrances:
    - The ravens have developed a taste for crawling things.
    - The walls are being washed with burning quicklime.
    - The barber shaves and inspects every head on Fridays.
    - Drums on the battlements drown out the Hive Mother.
    - The local cure for any strange mood is a dunk in brine.
    - Bowls of water are set out to show the tremor of digging.
cyber:
  advantages:
    - Chain mail picks up the signal beautifully.
    - Sentries stare at the stars for hours on end.
    - Orders flashed from the beacon are obeyed without question.
    - A sword forged from a fallen star hangs in the hall.
    - Anyone who hears voices is assumed to be a saint.
    - The portcullis hums with the signal and all must pass under it.
  hindrances:
    - No signal gets through the twelve-foot walls of the keep.
    - The most advanced machine here is a winch.
    - Hosts give off blue sparks when they touch a blade.
    - Hammering from the forge scrambles every message.
    - Horses refuse to carry anyone who is receiving.
    - Lightning finds a host on the battlements every time.
given_names:
  - Agnes
  - Aldric
  - Avice
  - Baldwin
  - Bertha
  - Bran
  - Cecily
  - Conrad
  - Drogo
  - Dervla
  - Edric
  - Emma
  - Fulk
  - Freya
  - Gareth
  - Gunhild
  - Hamo
  - Hawise
  - Ingrid
  - Ivo
  - Joan
  - Jocelin
  - Kenrick
  - Lettice
  - Leofric
  - Mabyn
  - Miles
  - Morag
  - Nesta
  - Nigel
  - Odo
  - Orla
  - Piers
  - Petra
  - Ranulf
  - Rohese
  - Sigrid
  - Simkin
  - Tamsin
  - Torold
  - Ulf
  - Ursula
  - Wat
  - Wilmot
  - Ysolde
  - Osbert
  - Godiva
  - Hubert
family_names:
  - Armstrong
  - Blenkin
  - Bowyer
  - Brock
  - Carrick
  - Coldwell
  - Crake
  - Dacre
  - Dunstable
  - Elliot
  - Fenwick
  - Flint
  - Garth
  - Grimsby
  - Hardcastle
  - Heron
  - Ironside
  - Jardine
  - Kerr
  - Longshaw
  - Lowther
  - Musgrave
  - Noble
  - Ogle
  - Pike
  - Quarrel
  - Redpath
  - Ridley
  - Scrope
  - Selby
  - Thirlwall
  - Tunstall
  - Umber
  - Varley
  - Wardlaw
  - Whinfell
  - Yoxall
  - the Red
  - the Lucky
  - the Stray
  - of Ely
  - of Alnwick
  - of the Fen
  - Atwood
  - Bythewall
  - Drinkwater
  - Halfpenny
  - Oxbow
leaders:
  - {role: Castellan, twists: [who has been ordered to give up the keys, who has never seen a battle, with a child held over the border]}
  - {role: Border Warden, twists: [who plays chess with the enemy, inventing raids to keep the funds, who wants one last campaign]}
  - {role: Governor, twists: [banished here for a joke, whose royal warrant is a forgery, who has sworn never to leave the walls]}
  - {role: Castle Commander, twists: [famed for another’s victory, hiding a wound that will not heal, who would rather grow pears]}
branches:
  - name: the garrison
    rank_4:
      - {role: Marshal, twists: [drilling for the wrong war, who owes a life debt to the enemy]}
      - {role: Garrison Captain, twists: [with a surrender ready written, who was born on the other side]}
    rank_3:
      - {role: Knight, leans: body, twists: [whose armour is in pawn, bound by a most inconvenient vow]}
      - {role: Lieutenant, twists: [promoted by a slip of the pen, who came back alone from a patrol]}
      - {role: Banneret, leans: body, twists: [who has lost the family banner, with a duel to fight on Sunday]}
    rank_2:
      - {role: Gate Sergeant, leans: body, twists: [who let someone in last night, charging a private toll in cheese]}
      - {role: Watch Sergeant, twists: [who can no longer see the far tower, who has seen lights on the horizon]}
      - {role: Drill Sergeant, leans: body, twists: [who writes home for the recruits, with nine days left to serve]}
      - {role: Wall Corporal, twists: [growing beans on the battlements, who waves to an enemy sentry]}
    rank_1:
      - {role: Archer, leans: body, twists: [who owes it all to one lucky shot, who has always aimed to miss]}
      - {role: Sentry, leans: body, twists: [who has forgotten the password, on a fortieth night watch in a row]}
      - {role: Pike Bearer, leans: body, twists: [serving in a twin’s place, who only came to deliver eggs]}
      - {role: Drummer, twists: [who once beat the retreat by mistake, searching the ranks for a father]}
      - {role: Recruit, leans: body, twists: [hiding here from a wedding, who believed the ballads]}
  - name: the household
    rank_4:
      - {role: Seneschal, leans: mind, twists: [who knows the stores will not last, who has served both sides in turn]}
      - {role: Constable of the Keep, twists: [locked out of one room, plotting a peace by marriage]}
    rank_3:
      - {role: Hall Steward, twists: [with a feast to give and no meat, who sells the seats near the fire]}
      - {role: Provisioner, leans: mind, twists: [whose grain sacks are half sand, buying from the enemy’s farms]}
      - {role: Clerk of the Kitchen, leans: mind, twists: [tracking a pie thief, writing a siege cookery book]}
    rank_2:
      - {role: Cook, twists: [who will not say what is in the stew, who has lost all sense of taste]}
      - {role: Baker, leans: body, twists: [who hides messages in the loaves, whose leaven is older than the keep]}
      - {role: Pantler, twists: [feeding one more mouth than is listed, losing a long war with one rat]}
      - {role: Larderer, twists: [too fond of the pig to do the deed, who has a private way out]}
    rank_1:
      - {role: Scullion, twists: [who claims to be a stolen royal, learning letters from the jars]}
      - {role: Spit Turner, leans: body, twists: [scorched down one side, who overheard the battle plan]}
      - {role: Water Carrier, leans: body, twists: [who saw a face in the cistern, owed a kiss since midsummer]}
      - {role: Dish Scraper, twists: [keeping six dogs on leftovers, who can tell who is off their food]}
      - {role: Kitchen Porter, leans: body, twists: [taken prisoner and never ransomed, who dropped a key in the soup]}
  - name: the works
    rank_4:
      - {role: Master of Works, leans: mind, twists: [who knows which tower will fall, nine years into a two-year job]}
      - {role: Chief Engineer, leans: mind, twists: [who sold the enemy the same design, secretly building wings]}
    rank_3:
      - {role: Master Mason, twists: [who left a room off the plans, carving enemies as gargoyles]}
      - {role: Siege Wright, leans: mind, twists: [longing to fire the great catapult, who once hit the wrong castle]}
      - {role: Clerk of Works, leans: mind, twists: [paying for stone that never comes, who measures a crack every dawn]}
    rank_2:
      - {role: Blacksmith, leans: body, twists: [asked to copy a certain key, who would rather make jewellery]}
      - {role: Carpenter, leans: body, twists: [who found worm in the drawbridge, making a cradle on the quiet]}
      - {role: Scaffold Ganger, leans: body, twists: [who sees in at every window, blamed for a friend’s fall]}
      - {role: Head Sapper, leans: body, twists: [who broke into something hollow, digging a tunnel to a sweetheart]}
    rank_1:
      - {role: Hod Carrier, leans: body, twists: [taking a cottage home brick by brick, who has spotted a flaw in the plans]}
      - {role: Ditch Digger, leans: body, twists: [who has dug up a crown, working off a parent’s debt]}
      - {role: Winch Hand, leans: body, twists: ["who let go once, and only once", who hears a tune in the chains]}
      - {role: Apprentice, twists: [whose work another has signed, "bound for seven years, now in the ninth"]}
      - {role: Cart Loader, leans: body, twists: [smuggling out a friend on Friday, left behind by a travelling fair]}
  - name: the outriders
    rank_4:
      - {role: Master of Horse, twists: [who has not ridden since the fall, breeding a champion on army oats]}
      - {role: Ranger Captain, twists: [whose best map is guesswork, keeping a private truce]}
    rank_3:
      - {role: Patrol Leader, twists: [who came home a day short of memory, hunting one particular outlaw]}
      - {role: Chief Scout, twists: [who saw an army and was not believed, with a family in the far hills]}
      - {role: Border Reeve, twists: [who steals back more than was stolen, sent to arrest a godparent]}
    rank_2:
      - {role: Outrider, leans: body, twists: [whose horse came home first, who brings back flowers for someone]}
      - {role: Stable Sergeant, leans: body, twists: [who finds one mare muddy each dawn, who lost a warhorse at dice]}
      - {role: Tracker, twists: [following prints that just stop, who was the outlaw’s guide until May]}
      - {role: Dispatch Rider, leans: body, twists: [sitting on some very bad news, who lost the letter and made one up]}
    rank_1:
      - {role: Groom, twists: [who tells the horses everything, jousting under a borrowed name]}
      - {role: Mule Driver, twists: [with one mule and one grievance, running salt over the border]}
      - {role: Forager, twists: [who knows a mushroom for every problem, leaving food out for a deserter]}
      - {role: Saddle Greaser, twists: [who found gold sewn in a girth, who has never been allowed to ride]}
      - {role: Stable Sweeper, leans: body, twists: [who was a knight until last week, raising a wolf cub as a puppy]}
