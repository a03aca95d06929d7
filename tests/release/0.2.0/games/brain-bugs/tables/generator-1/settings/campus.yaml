format: 1
places:
  - name: Saint Audrey’s College
    description: An ancient college with perfect lawns and a dreadful overdraft. A billionaire former student is coming to dinner.
  - name: University of North Wold
    description: A concrete campus on a windy hill, six miles from the nearest town. It won an award for architecture and leaks to this day.
  - name: Brunswick Polytechnic
    description: A red-brick maze in the middle of the city, in the first week of term. Everybody is lost and will join anything.
  - name: Seaward University
    description: A small campus at the end of the railway line, on a cliff that is getting closer. Final exams start on Monday.
  - name: The Meridian Institute
    description: All glass, beanbags and mission statements. It used to be a respectable college, and the inspectors are about to ask what it is now.
  - name: Kingsmead and Dock Road
    description: Two rival colleges, merged last summer to save money. There are two of everyone, and soon there will be one.
aspects:
  - Nothing can happen until a committee has met about it.
  - Free food draws a crowd within four minutes.
  - One department is to be closed, and nobody knows which.
  - Students have occupied the main lecture theatre.
  - A parking space is worth more than a doctorate.
  - The room numbers follow no known system.
  - The library never closes, and some people never leave it.
  - Anyone with a lanyard and a ladder can go anywhere.
  - An anonymous gossip page is read by absolutely everyone.
  - The campus cat attends meetings and is a judge of character.
  - A film crew is shooting a cheerful recruitment video.
  - The arts and the sciences are not on speaking terms.
  - Any oddity is assumed to be a psychology experiment.
  - Staff and students alike live for the Thursday quiz.
bugs:
  advantages:
    - Warm heating tunnels link every building.
    - Nobody has dared to clean the shared kitchens for years.
    - A shuffling walk and glazed eyes are normal before noon.
    - The geologists have drilled a very convenient borehole.
    - Lost headphones are always picked up and tried on.
    - The biology department has sent out a plea not to squash anything.
  hindrances:
    - Caffeine makes a host almost impossible to steer.
    - An insect expert is one new species short of a promotion.
    - Pest control is the only service that answers its telephone.
    - There is stinging hand gel at every door.
    - The bass from the student bar collapses fresh burrows.
    - Everyone is always photographing everyone in close-up.
cyber:
  advantages:
    - Everybody accepts the terms and conditions unread.
    - The radio telescope on the physics roof is always listening.
    - Nobody looks away from a screen for more than a minute.
    - Every door obeys the same computer.
    - Talking like a machine passes for management training.
    - The supercomputer sits unwatched all weekend.
  hindrances:
    - The campus network drops out every eleven minutes.
    - Anything important still needs a paper form, signed in ink.
    - The plagiarism checker flags everything a host writes.
    - The philosophers keep asking questions that cause a crash.
    - The computing students hack anything new for fun.
    - Every login needs a code sent to a telephone somebody has lost.
given_names:
  - Aisha
  - Alasdair
  - Amara
  - Bao
  - Beatriz
  - Callum
  - Chidi
  - Dagny
  - Darius
  - Elif
  - Emeka
  - Farah
  - Felix
  - Grace
  - Goran
  - Hana
  - Hamid
  - Imogen
  - Isaac
  - Jamal
  - Jun
  - Kavya
  - Kofi
  - Leila
  - Lorenzo
  - Mei
  - Mateo
  - Naomi
  - Nikhil
  - Olga
  - Omar
  - Priya
  - Pavel
  - Quinn
  - Rhiannon
  - Ravi
  - Saoirse
  - Sanjay
  - Tariq
  - Thandi
  - Uma
  - Viktor
  - Wanjiru
  - Wesley
  - Ximena
  - Yusuf
  - Yuki
  - Zoe
family_names:
  - Abara
  - Adeyemi
  - Banerjee
  - Bergstrom
  - Castillo
  - Chaudhry
  - Cohen
  - Demir
  - Doyle
  - Eze
  - Ferreira
  - Fraser
  - Gill
  - Greenwood
  - Haddad
  - Horvat
  - Ibrahim
  - Ito
  - Jansen
  - Joshi
  - Kaplan
  - Kowalski
  - Lam
  - Lindgren
  - Mensah
  - Moreau
  - Murphy
  - Nakamura
  - Nguyen
  - Okafor
  - Osei
  - Papadakis
  - Park
  - Qureshi
  - Rahman
  - Rossi
  - Sandhu
  - Silva
  - Tan
  - Thackeray
  - Usman
  - Varga
  - Vaughan
  - Whitlock
  - Wong
  - Xu
  - Yilmaz
  - Zielinski
leaders:
  - {role: Vice-Chancellor, twists: [who never finished a degree, who has sold the playing fields, living undercover in student halls]}
  - {role: Principal, twists: [who wants a tower as a memorial, whose famous book is a student’s work, appointed because both rivals tied]}
  - {role: Provost, twists: [who has bet the budget on one idea, with a resignation always in draft, who misses teaching first-years]}
  - {role: President, twists: [fresh from running a biscuit firm, facing a vote of no confidence, who led the student riot here once]}
branches:
  - name: the sciences
    rank_4:
      - {role: Dean of Science, leans: mind, twists: [waiting for a call from Stockholm, who hid an explosion in the budget]}
      - {role: Research Director, leans: mind, twists: [with a sponsor nobody has met, who promised a cure by spring]}
    rank_3:
      - {role: Physics Professor, leans: mind, twists: [whose big find was a loose wire, who bet the house on a particle]}
      - {role: Biology Professor, leans: mind, twists: [whose specimen has got out, feuding with an ex in footnotes]}
      - {role: Institute Head, twists: [with two labs and money for one, who has been testing it at home]}
    rank_2:
      - {role: Research Fellow, leans: mind, twists: [on a ninth one-year contract, about to be scooped by a friend]}
      - {role: Lab Manager, twists: [who knows what is in freezer three, running it all on parts from skips]}
      - {role: Science Lecturer, leans: mind, twists: [who has disproved the textbook, famous online for one bad bang]}
      - {role: Senior Technician, twists: [with no eyebrows since Monday, brewing gin in the fume cupboard]}
    rank_1:
      - {role: Doctoral Student, leans: mind, twists: [in year eight of three, whose data is far too good]}
      - {role: Lab Assistant, twists: [who has taken the mice home, who switched two labels by mistake]}
      - {role: Glassware Washer, twists: [who was a surgeon back home, who solved the sum on the board]}
      - {role: Summer Intern, twists: [whom nobody told to leave, reporting to a rival lab]}
      - {role: Test Volunteer, twists: [in five trials at once, who swears the placebo is working]}
  - name: the humanities
    rank_4:
      - {role: Dean of Arts, twists: [told to sack one old friend, whose campus novel is about to appear]}
      - {role: Faculty Chair, twists: [hiding a whole department from cuts, who has lost the only big donor]}
    rank_3:
      - {role: History Professor, leans: mind, twists: [whose key source is a fake, ten years late with volume two]}
      - {role: Head of Philosophy, leans: mind, twists: [half persuaded by a cult, who lost an argument to a child]}
      - {role: Literature Professor, leans: mind, twists: [who writes romances secretly, who has never read Hamlet]}
    rank_2:
      - {role: Senior Tutor, twists: [who left the exam scripts on a bus, with a student living in the office]}
      - {role: Junior Lecturer, leans: mind, twists: [teaching a week ahead of the class, who has a job offer and a day left]}
      - {role: Course Leader, twists: [whose course has one student, married to a fierce reviewer]}
      - {role: Seminar Leader, leans: mind, twists: [rescuing the library from a skip, whose class has gone on strike]}
    rank_1:
      - {role: Fresher, twists: [who has joined thirty societies, whose parents think it is a law degree]}
      - {role: Finalist, twists: [who has yet to find the library, with ten thousand words due at noon]}
      - {role: Exchange Student, twists: [who came to the wrong university, tracing a long-lost grandparent]}
      - {role: Mature Student, twists: [who lived through the syllabus, in the same class as a daughter]}
      - {role: Essay Marker, twists: [paid less than the bus fare, who also sells the essays]}
  - name: the administration
    rank_4:
      - {role: Registrar, leans: mind, twists: [who has given a degree to a dog, with a rule ready for every enemy]}
      - {role: Finance Director, leans: mind, twists: [who can pay wages until March, who has found a spare million]}
    rank_3:
      - {role: Head of Admissions, twists: [who sent offers to everybody, under pressure from a donor]}
      - {role: Head of Marketing, twists: [whose new logo looks like a slug, burying a dreadful survey]}
      - {role: Head of Student Life, twists: [who last met a student in May, shielding an old friend]}
    rank_2:
      - {role: Office Manager, twists: [who really runs the university, retiring with all the passwords]}
      - {role: Timetabler, leans: mind, twists: [who punishes foes with early starts, steering two lonely people together]}
      - {role: Exams Officer, twists: [who has one sealed paper missing, who still has the exam nightmare]}
      - {role: Events Officer, twists: [who booked the wrong famous speaker, planning a wedding on expenses]}
    rank_1:
      - {role: Receptionist, twists: [who knows who visits whom, auditioning between calls]}
      - {role: Office Temp, twists: [now in an eleventh year, who is an undercover reporter]}
      - {role: Campus Tour Guide, twists: [who makes up the history, who was expelled last spring]}
      - {role: Post Room Clerk, twists: [holding a parcel that hums, writing back to the cranks]}
      - {role: Filing Clerk, twists: [who has read everyone’s references, quietly improving a friend’s marks]}
  - name: the estate
    rank_4:
      - {role: Estates Director, twists: [who has lost a whole building, with a cousin who sells concrete]}
      - {role: Bursar, leans: mind, twists: [drinking through the college cellar, who has insured the library twice]}
    rank_3:
      - {role: Facilities Manager, twists: [who controls all the radiators, ignoring a hole in the car park]}
      - {role: Head of Halls, twists: [with more students than beds, letting rooms to tourists]}
      - {role: Operations Manager, twists: [with a plan for any disaster, whose pass key has been copied]}
    rank_2:
      - {role: Head Porter, twists: [who remembers every face and prank, one tip short of a villa in Spain]}
      - {role: Site Supervisor, twists: [at war with the roof climbers, sitting a degree in secret]}
      - {role: Night Supervisor, twists: [running a midnight soup kitchen, who has wiped one hour of video]}
      - {role: Works Team Leader, leans: body, twists: [who knocked down the wrong wall, nursing a boiler named Doris]}
    rank_1:
      - {role: Cleaner, twists: [who has heard every lecture twice, who binned a priceless artwork]}
      - {role: Gardener, leans: body, twists: [with a private crop behind the gym, mowing a proposal into the lawn]}
      - {role: Night Porter, twists: [who lets the homesick stay for toast, who keeps seeing the late founder]}
      - {role: Furniture Mover, leans: body, twists: [who has shifted one piano all year, with a child about to graduate]}
      - {role: Parking Attendant, twists: [who clamped a visiting royal, living in a van in bay nine]}
