format: 1
places:
  - name: Nether Coombe
    description: A farming village at the end of a bad road, a week before the harvest fair.
  - name: Saint Osmer in the Marsh
    description: Forty houses and a leaning church on the only dry ground for miles. The causeway floods at every spring tide.
  - name: Upper Thrupp
    description: Winner of Best Kept Village for nine years running. The judges return on Saturday, and Lower Thrupp has been busy.
  - name: Scarcombe Head
    description: A hill village of slate roofs and wet sheep. The first snow is due, and after that nobody leaves until March.
  - name: Pippin Magna
    description: An orchard village in a hot September, drowsy with wasps. Surveyors have been seen, and there is talk of a reservoir.
  - name: Little Muckle
    description: A river village rehearsing a pageant for its thousandth birthday. Half the parish is in costume and the rest are offended.
aspects:
  - Everyone drinks from the same well.
  - No door has been locked in living memory.
  - Two families have not spoken since the affair of the marrow.
  - Anyone whose grandparents were born elsewhere is a newcomer.
  - It is unthinkable to refuse a cup of tea.
  - Every curtain on the main street twitches.
  - The real decisions are made in the back room of the inn.
  - The bus comes on Thursdays, if at all.
  - A flock of geese holds the green against all comers.
  - Nearly everyone is somebody’s cousin.
  - Missing church brings callers with soup and questions.
  - Nobody will cross the old burial mound after dark.
  - A newspaper reporter is staying, and is short of a story.
  - Debts are chalked up in the shop for all to read.
bugs:
  advantages:
    - Forgotten mine workings run under every cottage.
    - Everyone eats vegetables straight from the garden.
    - A bit of mud behind the ears attracts no comment.
    - The moles have come over to the Hive.
    - Odd behaviour is put down to the local cider.
    - The compost heaps make warm nurseries all year round.
  hindrances:
    - Hens roam everywhere, and they miss nothing that wriggles.
    - The church bells send a rider into spasms.
    - The nit nurse is making the rounds with a very fine comb.
    - Local gardeners lay salt and soot along every path.
    - Dogs howl at an owner who no longer smells right.
    - Every pillow in the parish is stuffed with stinging tansy.
cyber:
  advantages:
    - Every kitchen has a wireless, and the whole family sits round it.
    - All the telephones share one line.
    - The weathercock on the steeple makes a perfect aerial.
    - With no street lamps, the stars shine straight into the bedrooms.
    - Wire fences carry the signal to the farthest field.
    - Whatever the weather forecast says, people do.
  hindrances:
    - The electricity fails whenever two kettles boil at once.
    - Morning mist smothers the signal until nearly noon.
    - The local dialect defeats every attempt at translation.
    - Starlings have learnt the signal and repeat it in public.
    - Directions are given by landmarks that no longer exist.
    - A radio hobbyist is writing down every strange noise.
given_names:
  - Ada
  - Albert
  - Beryl
  - Basil
  - Clem
  - Connie
  - Dennis
  - Dot
  - Edith
  - Ernie
  - Flora
  - Fred
  - Gladys
  - Gordon
  - Hattie
  - Horace
  - Ivy
  - Jack
  - Joyce
  - Keith
  - Lottie
  - Leonard
  - Mabel
  - Morris
  - Nell
  - Norman
  - Olive
  - Oscar
  - Peggy
  - Percy
  - Queenie
  - Ralph
  - Rosie
  - Sid
  - Sybil
  - Ted
  - Thelma
  - Una
  - Victor
  - Vera
  - Walter
  - Winnie
  - Yvonne
  - Arthur
  - Bridget
  - Cyril
  - Hugh
  - Maud
family_names:
  - Applin
  - Bagshaw
  - Birtle
  - Blewitt
  - Catchpole
  - Chubb
  - Crouch
  - Dimmock
  - Dunnage
  - Eames
  - Fallow
  - Furze
  - Gedge
  - Goodbody
  - Gosling
  - Hobday
  - Huckle
  - Inchley
  - Jessop
  - Kettle
  - Larkin
  - Loveday
  - Maddock
  - Mudge
  - Nettles
  - Noakes
  - Oddie
  - Pargeter
  - Peachey
  - Pocock
  - Quill
  - Rudge
  - Sallis
  - Scroggs
  - Spurling
  - Stubbs
  - Tapp
  - Thirkell
  - Tuckett
  - Underhay
  - Vetch
  - Wagstaff
  - Weekes
  - Whitlow
  - Woolnough
  - Yarrow
  - Yeo
  - Ambler
leaders:
  - {role: Squire, twists: [who has mortgaged the common, who longs to be liked, with no heir and many cousins]}
  - {role: Magistrate, leans: mind, twists: [who poaches on moonless nights, who once jailed the wrong twin, with a file on every household]}
  - {role: Landowner, twists: [who won the village at cards, living in the one dry room of the manor, just home after twenty years abroad]}
  - {role: Mayor, twists: [elected by one disputed vote, who has promised everyone the same field, saving up for a statue]}
branches:
  - name: the land
    rank_4:
      - {role: Estate Steward, leans: mind, twists: [who keeps two sets of books, with orders to evict an old friend]}
      - {role: Land Agent, leans: mind, twists: [who moves boundary stones by night, hiding an offer from a quarry]}
    rank_3:
      - {role: Tenant Farmer, twists: [three harvests behind on the rent, who has ploughed up a Roman hoard]}
      - {role: Farm Manager, twists: [who learnt it all from a book, whose prize bull is only borrowed]}
      - {role: Freehold Farmer, twists: [at law over six feet of ditch, whose children all want town jobs]}
    rank_2:
      - {role: Head Shepherd, twists: [who keeps counting one sheep extra, "training a last, hopeless puppy"]}
      - {role: Harvest Ganger, leans: body, twists: [who draws pay for a scarecrow, who has sworn to beat the tractor]}
      - {role: Head Carter, leans: body, twists: [hiding a horse from the knacker, who makes one unlisted stop]}
      - {role: Yard Overseer, twists: [who knows how the barn caught fire, engaged for nineteen years]}
    rank_1:
      - {role: Farmhand, leans: body, twists: [with a ticket to Canada, who is the true heir and has no idea]}
      - {role: Stable Hand, leans: body, twists: [who races the horses at dawn, sleeping in the hayloft since a row]}
      - {role: Hedger, leans: body, twists: [who overhears every courtship, who found a ring and wants its story]}
      - {role: Bird Scarer, twists: [who has befriended the crows, sure that the far hill has moved]}
      - {role: Potato Picker, leans: body, twists: ["who came for a week, years ago", writing a novel about everyone]}
  - name: the church
    rank_4:
      - {role: Rector, leans: mind, twists: [who has spent the roof fund, writing a history that names names]}
      - {role: Vicar, leans: mind, twists: [who has preached one sermon for years, praying for a posting by the sea]}
    rank_3:
      - {role: Curate, leans: mind, twists: [who has had three proposals this month, sent here after an incident]}
      - {role: Churchwarden, twists: [who swapped the silver for tin, at war over the front pew]}
      - {role: Deacon, twists: [who botched a wedding and never said, asked to exorcise a pantry]}
    rank_2:
      - {role: Verger, twists: [who keeps a still in the vestry, with a key that fits no known door]}
      - {role: Sexton, leans: body, twists: [who has sold the same plot twice, who found an old grave empty]}
      - {role: Church Caretaker, twists: [sheltering a colony of bats, who hears knocking in the crypt]}
      - {role: Flower Rota Chief, twists: [facing a coup over dahlias, who sends messages in bouquets]}
    rank_1:
      - {role: Pew Polisher, twists: [who found a will under a hassock, working off a broken window]}
      - {role: Churchyard Mower, leans: body, twists: [who chats to a late spouse, who lets a goat do the work]}
      - {role: Jumble Sorter, twists: [who goes through all the pockets, wearing a coat someone wants back]}
      - {role: Candle Trimmer, twists: [who is the famous local ghost, lighting one for a secret reason]}
      - {role: Parish Visitor, twists: [remembered in eleven wills, who eats five teas a day]}
  - name: the brewery and inn
    rank_4:
      - {role: Brewery Owner, twists: [who has never liked beer, about to sell up to the old enemy]}
      - {role: Master Brewer, twists: [who has lost the family recipe, whose yeast has begun to act oddly]}
    rank_3:
      - {role: Innkeeper, twists: [with a guest who never comes down, who has barred half the village]}
      - {role: Brewery Manager, leans: mind, twists: [forty barrels short, courting a temperance preacher]}
      - {role: Ale Merchant, twists: [with a second home and a second name, owed money by the whole parish]}
    rank_2:
      - {role: Cellar Keeper, twists: [who has bricked something up, watering the beer for people’s good]}
      - {role: Head Tapster, twists: [who is told everyone’s troubles, "unbeaten at darts, by arrangement"]}
      - {role: Dray Driver, leans: body, twists: [who lets the horse pick the route, carrying love letters for a fee]}
      - {role: Storekeeper, twists: [feeding a runaway on the quiet, whose pools coupon has come up]}
    rank_1:
      - {role: Pot Washer, twists: [who used to own the place, who reads fortunes in the dregs]}
      - {role: Barrel Roller, leans: body, twists: [in training for a prize fight, afraid to admit to a bad back]}
      - {role: Bottle Labeller, twists: [who slips poems under the corks, hoping to pay for night school]}
      - {role: Sack Hauler, leans: body, twists: [with a voice fit for the opera, raising four small brothers]}
      - {role: Floor Scrubber, twists: [who has found a trapdoor, who saw who started the brawl]}
  - name: the parish council
    rank_4:
      - {role: Council Chair, twists: [opposed for the first time ever, who dreams of a bypass]}
      - {role: Parish Clerk, leans: mind, twists: [who writes the minutes in advance, who has mislaid the village charter]}
    rank_3:
      - {role: Councillor, twists: [who has a scheme for the drains, behind the anonymous letters]}
      - {role: Hall Treasurer, leans: mind, twists: [who put the funds on a horse, haunted by a missing sixpence]}
      - {role: Parish Surveyor, leans: mind, twists: [who knows why the green sags, whose own house is on the footpath]}
    rank_2:
      - {role: Constable, leans: body, twists: [still hoping for a first arrest, whose bicycle has been stolen]}
      - {role: Hall Keeper, twists: [who has double-booked a wake, teaching the tango after hours]}
      - {role: Allotment Warden, twists: [who nobbled a rival’s leeks, guarding a monstrous pumpkin]}
      - {role: Fete Organiser, twists: [who fixes the raffle for the needy, who has promised an elephant]}
    rank_1:
      - {role: Road Sweeper, twists: [who once ran a bank, piecing together a torn-up letter]}
      - {role: Odd-Jobber, twists: [who has been in every attic, who leaves each job nearly finished]}
      - {role: Errand Runner, leans: body, twists: [who steams open the envelopes, playing detective between errands]}
      - {role: Bill Sticker, twists: [planning to stand for election, in love with a face on a poster]}
      - {role: Litter Picker, twists: [serving out a sentence for scrumping, building a boat from scraps]}
