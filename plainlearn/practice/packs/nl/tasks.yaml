language: nl
origin: model-written
tasks:
  - id: a1-invite-friend
    type: email
    level: A1
    prompt: Write a short message inviting your friend Sanne to dinner. Give the day and the time, and ask whether she can come.
    length: 20
    patterns: [formal_informal, inversion]
    checklist:
      - point: Opens with an informal greeting
        look_for: [hoi, hallo, hé, hey, hi, dag, lieve, beste, ha]
      - point: Names the day
        look_for: [maandag, dinsdag, woensdag, donderdag, vrijdag, zaterdag, zondag, morgen, overmorgen, vandaag, vanavond, morgenavond, vrijdagavond, zaterdagavond, zondagavond, weekend]
      - point: Gives the time
        look_for: [uur, half, kwart, om]
      - point: Addresses her informally
        look_for: [je, jij, jou, jouw]
    model: Hoi Sanne, op zaterdag maak ik pasta. Kom je ook eten? We eten om zes uur bij mij thuis. Groetjes, Alex
  - id: a1-library-form
    type: email
    level: A1
    prompt: Fill in this library form in full sentences. Invented details are fine.
    scene: |-
      Naam:
      Leeftijd:
      Woonplaats:
      Welke talen spreekt u?
      Wat leest u graag?
    length: 20
    patterns: [present_tense]
    checklist:
      - point: Gives your name
        look_for: [heet, naam, ik ben]
      - point: Gives your age
        look_for: [jaar, leeftijd]
      - point: Says where you live
        look_for: [woon, woonplaats, adres]
      - point: Names your languages
        look_for: [spreek, Engels, Nederlands, taal, talen]
      - point: Says what you like to read
        look_for: [lees, lezen, boeken, hou, houd]
    model: Mijn naam is Alex Green. Ik ben dertig jaar. Ik woon in Zwolle. Ik spreek Engels en een beetje Nederlands. Ik lees graag boeken over dieren.
  - id: a1-ill-for-class
    type: email
    level: A1
    prompt: You are ill. Write politely to your teacher, mevrouw De Vos. Say that you are not coming to class, and ask about the homework.
    length: 20
    patterns: [formal_informal, niet_geen]
    checklist:
      - point: Opens with a polite greeting
        look_for: [beste, geachte, mevrouw]
      - point: Says that you are ill
        look_for: [ziek, griep, koorts, verkouden, hoofdpijn, pijn, niet lekker, niet goed]
      - point: Asks about the homework
        look_for: [huiswerk, opdracht, opdrachten, oefeningen]
      - point: Closes politely
        look_for: [groet, groeten, hoogachtend]
    model: Beste mevrouw De Vos, ik ben ziek. Vandaag kom ik niet naar de les. Kunt u mij het huiswerk sturen? Met vriendelijke groet, Alex Green
  - id: a1-introduce-yourself
    type: personal
    level: A1
    prompt: 'Introduce yourself: your name, where you come from, where you live, and something you like doing.'
    scene: Wie ben jij?
    length: 15
    patterns: [present_tense]
    checklist:
      - point: Gives your name
        look_for: [heet, naam, ik ben]
      - point: Says where you come from
        look_for: [kom, uit, geboren]
      - point: Says where you live
        look_for: [woon, wonen]
      - point: Names something you like
        look_for: [graag, hou, houd, leuk, hobby]
    model: Ik heet Alex. Ik kom uit Canada en ik woon nu in Leuven. Ik zwem graag.
  - id: a1-family
    type: personal
    level: A1
    prompt: Talk about your family. Say who is in it, where someone lives, and which relatives or pets you do not have.
    scene: Heb je een grote familie?
    length: 20
    patterns: [plurals, niet_geen, present_tense]
    checklist:
      - point: Names family members
        look_for: [moeder, vader, ouders, broer, broers, zus, zussen, kind, kinderen, zoon, dochter, man, vrouw, oma, opa, oom, tante, partner]
      - point: Says where someone lives
        look_for: [woont, wonen, woon]
      - point: Says what you do not have
        look_for: [geen]
    model: Ik heb twee broers en één zus. Mijn ouders wonen in Ierland. Mijn zus woont in Londen. Ik heb geen kinderen.
  - id: a1-my-day
    type: personal
    level: A1
    prompt: Describe an ordinary day. Give a time, mention a meal, and start at least one sentence with a time.
    scene: Wat doe je op een gewone dag?
    length: 20
    patterns: [inversion, present_tense]
    checklist:
      - point: Gives a time
        look_for: [uur, half, kwart, ochtends, morgens, middags, avonds, ochtend, middag, avond]
      - point: Mentions a meal
        look_for: [eet, eten, ontbijt, ontbijten, lunch, lunchen, kook, koken, avondeten]
      - point: After an opening time, the verb comes before the subject
    model: Om zeven uur eet ik brood met kaas. Dan fiets ik naar mijn werk. In de avond kook ik en lees ik een boek.
  - id: a1-picture-park
    type: picture
    level: A1
    prompt: 'Describe this scene in a park: the weather, the people and the animals.'
    scene: |-
      ☀️
      🌳 🌳 🌳
      👧 ⚽ 👦   🐕
      🦆 🦆
    length: 15
    patterns: [plurals, de_het, present_tense]
    checklist:
      - point: Describes the weather
        look_for: [zon, zonnig, warm, weer]
      - point: Says who is there
        look_for: [kinderen, kind, meisje, jongen, mensen]
      - point: Says what they are doing
        look_for: [spelen, speelt, voetballen, voetbalt, voetbal, bal]
      - point: Names an animal
        look_for: [hond, hondje, eend, eenden, eendjes, vogels]
    model: De zon schijnt. In het park staan drie bomen. Het meisje en de jongen spelen met een bal. Ik zie ook een hond en twee eenden.
  - id: a1-picture-breakfast
    type: picture
    level: A1
    prompt: Describe this breakfast. Say what there is to eat and drink, and name something that is missing.
    scene: |-
      🕗  👩 👨
      🍞 🧀 🥚 🥚 🍎
      ☕ ☕ 🥛
    length: 15
    patterns: [de_het, plurals, niet_geen]
    checklist:
      - point: Names some food
        look_for: [brood, boterham, boterhammen, kaas, ei, eieren, appel, fruit]
      - point: Names a drink
        look_for: [koffie, thee, melk]
      - point: Says what is missing
        look_for: [geen, niet]
    model: De man en de vrouw eten brood met kaas. Ze hebben twee eieren en een appel. Ze drinken koffie en melk. Ze hebben geen jam.
  - id: a1-at-the-bakery
    type: roleplay
    level: A1
    prompt: You are at the bakery. Greet the baker, order two things politely, and ask the price.
    scene: Goedemorgen! Wat mag het zijn?
    length: 12
    patterns: [formal_informal, plurals]
    checklist:
      - point: Greets the baker
        look_for: [goedemorgen, goeiemorgen, goedendag, goedemiddag, hallo, dag, hoi]
      - point: Orders politely
        look_for: [graag, alstublieft, mag ik]
      - point: Asks the price
        look_for: [hoeveel, kost, kosten, prijs, hoe duur]
    model: Goedemorgen! Ik wil graag een bruin brood en vier broodjes, alstublieft. Hoeveel kost dat?
  - id: a1-new-neighbour
    type: roleplay
    level: A1
    prompt: An elderly neighbour greets you. Introduce yourself, say where you come from, and ask her a polite question.
    scene: Goedemiddag, ik ben mevrouw Claes. Bent u hier nieuw?
    length: 15
    patterns: [formal_informal, present_tense]
    checklist:
      - point: Gives your name
        look_for: [heet, naam, ik ben]
      - point: Says where you come from
        look_for: [kom, uit]
      - point: Asks a question with the formal you
        look_for: [u, uw]
    model: Goedemiddag, mevrouw Claes. Ja, ik ben hier nieuw. Ik heet Alex en ik kom uit Schotland. Woont u hier al lang?
  - id: a2-move-appointment
    type: email
    level: A2
    prompt: You cannot come to your dentist's appointment. Write to the practice, give a reason with omdat, and suggest another day.
    length: 40
    patterns: [formal_informal, omdat_word_order, modal_verbs]
    checklist:
      - point: Opens formally
        look_for: [geachte, beste, goedemorgen, goedemiddag, goedendag]
      - point: Gives a reason with omdat
        look_for: [omdat]
      - point: Suggests another day
      - point: Uses the formal you
        look_for: [u, uw]
      - point: Closes politely
        look_for: [groet, groeten, hoogachtend]
    model: Geachte heer of mevrouw, op dinsdag heb ik om tien uur een afspraak bij de tandarts. Helaas kan ik niet komen, omdat ik die dag moet werken. Kunt u de afspraak verzetten? Ik kan op donderdag of vrijdag komen. Met vriendelijke groet, Alex Green
  - id: a2-holiday-card
    type: email
    level: A2
    prompt: Write a holiday card to your friend Daan. Tell him what you have done, compare the place with home, and ask him a question.
    length: 40
    patterns: [perfect_tense, adjective_e, comparatives]
    checklist:
      - point: Opens informally
        look_for: [hoi, hallo, hé, hey, hi, dag, lieve, beste, ha]
      - point: Tells what you have done, in the perfect
        look_for: [heb, hebben, geweest, gegaan, gezien, bezocht, gegeten]
      - point: Compares the place with home
        look_for: [dan, even, net zo]
      - point: Asks him a question with the informal you
        look_for: [je, jij, jou, jouw]
    model: Hoi Daan, ik ben op Texel, een prachtig eiland! Gisteren heb ik een lange fietstocht gemaakt. Daarna ben ik naar het strand gegaan en heb ik verse vis gegeten. Het is hier veel rustiger dan thuis. Hoe is jouw vakantie? Groetjes, Alex
  - id: a2-lost-property-form
    type: email
    level: A2
    prompt: You left your bag on the train. Fill in the lost property form in full sentences.
    scene: |-
      Wat bent u kwijt?
      Hoe ziet het eruit?
      Waar en wanneer is het gebeurd?
      Hoe kunnen wij u bereiken?
    length: 35
    patterns: [perfect_tense, adjective_e]
    checklist:
      - point: Says what you have lost
        look_for: [tas, rugzak, koffer, handtas, sporttas]
      - point: Describes it with adjectives
      - point: Says where it happened
        look_for: [trein, intercity, sprinter, station]
      - point: Says how you can be reached
        look_for: [bellen, bel, mailen, mail, e-mail, e-mailadres, telefoon, telefoonnummer, nummer, bereiken, bereikbaar]
    model: Ik ben mijn tas kwijt. Het is een kleine, zwarte tas met een rode rits. Ik heb hem gisteren om vijf uur in de trein naar Arnhem laten liggen. U kunt mij elke middag op mijn mobiele nummer bellen.
  - id: a2-last-weekend
    type: personal
    level: A2
    prompt: Tell what you did last weekend. Say what you liked best, and give a reason with omdat.
    scene: Wat heb je in het weekend gedaan?
    length: 30
    patterns: [perfect_tense, omdat_word_order, separable_verbs]
    checklist:
      - point: Says when you did things
        look_for: [zaterdag, zondag, vrijdag, weekend, gisteren, zaterdagavond, zondagochtend]
      - point: Uses the perfect
        look_for: [heb, hebben, geweest, gegaan, gebleven, opgestaan]
      - point: Gives a reason with omdat
        look_for: [omdat]
      - point: Puts the verb at the end after omdat
    model: Op zaterdag ben ik laat opgestaan en heb ik mijn huis opgeruimd. Op zondag ben ik naar mijn zus gegaan. Dat vond ik het leukst, omdat we samen een taart hebben gebakken.
  - id: a2-city-or-village
    type: personal
    level: A2
    prompt: Would you rather live in a city or a village? Compare them, and give a reason with omdat.
    scene: Woon je liever in een stad of in een dorp?
    length: 30
    patterns: [comparatives, omdat_word_order, adjective_e]
    checklist:
      - point: States your choice
        look_for: [liever, liefst, graag, kies, wil, voorkeur]
      - point: Compares the two
        look_for: [dan, even, net zo, meer, minder, rustiger, drukker, groter, kleiner, goedkoper, duurder, leuker]
      - point: Gives a reason with omdat
        look_for: [omdat]
    model: Ik woon liever in een klein dorp, omdat ik van de natuur houd. Een dorp is rustiger dan een grote stad en de huizen zijn vaak goedkoper. Er zijn wel minder winkels.
  - id: a2-working-day
    type: personal
    level: A2
    prompt: 'Describe a day at work or school: when you get up, what you take with you, and what you must or may do there.'
    scene: Hoe ziet jouw werkdag eruit?
    length: 30
    patterns: [separable_verbs, modal_verbs, inversion]
    checklist:
      - point: Says when you get up
        look_for: [sta, opstaan, wakker, wekker]
      - point: Says what you take with you
        look_for: [neem, mee, meenemen]
      - point: Says what you must or may do
        look_for: [moet, moeten, mag, mogen, kan, kunnen, hoef]
    model: Ik sta om half zeven op. Ik neem altijd brood en fruit mee. Op kantoor moet ik veel klanten opbellen. Om vijf uur mag ik naar huis gaan. Dan ruim ik mijn bureau op.
  - id: a2-picture-station
    type: picture
    level: A2
    prompt: Describe the scene at the station. Say what has happened, how the man feels, and why. Use omdat.
    scene: |-
      🌧️ 🌧️   🕘
      🚉  🚆💨
      🏃‍♂️ 🧳  😠
    length: 30
    patterns: [omdat_word_order, perfect_tense, separable_verbs]
    checklist:
      - point: Describes the weather
        look_for: [regent, regen, nat, weer]
      - point: Says what has happened with the train
        look_for: [gemist, mist, vertrokken, vertrekt, weggereden, weg, te laat]
      - point: Says how he feels
        look_for: [boos, kwaad, verdrietig, blij, baalt, teleurgesteld, geïrriteerd, chagrijnig, voelt]
      - point: Gives a reason with omdat
        look_for: [omdat]
    model: Het is negen uur en het regent hard. Een man met een zware koffer rent naar het perron. Hij is te laat opgestaan. Nu is hij boos, omdat de trein al is vertrokken.
  - id: a2-picture-market
    type: picture
    level: A2
    prompt: Describe the market stall. Compare two prices, and say what the woman wants to buy.
    scene: |-
      👨‍🌾  🍎 €2   🍓 €4   🧀 €7
      👵 🧺   💭 🍓
    length: 30
    patterns: [comparatives, adjective_e, modal_verbs]
    checklist:
      - point: Names the goods
        look_for: [appel, appels, appelen, aardbei, aardbeien, kaas, fruit]
      - point: Compares two prices
        look_for: [duurder, goedkoper, duurst, duurste, goedkoopst, goedkoopste, meer, minder]
      - point: Says what the woman wants
        look_for: [wil, koopt, kopen, zin, denkt]
    model: Op de markt verkoopt een boer rode appels, zoete aardbeien en kaas. De aardbeien zijn duurder dan de appels, maar de kaas is het duurst. Een oude vrouw met een mand wil aardbeien kopen.
  - id: a2-at-the-doctor
    type: roleplay
    level: A2
    prompt: You are at the doctor's. Say what is wrong and for how long, and ask what you should or may do.
    scene: Gaat u zitten. Wat zijn uw klachten?
    length: 25
    patterns: [formal_informal, modal_verbs, perfect_tense]
    checklist:
      - point: Describes the complaint
        look_for: [pijn, hoofdpijn, buikpijn, keelpijn, rugpijn, oorpijn, koorts, hoest, ziek, last, verkouden, misselijk, moe, duizelig]
      - point: Says for how long
        look_for: [sinds, al, dagen, week, weken, gisteren, geleden, maand]
      - point: Asks for advice with a modal verb
        look_for: [moet, mag, kan, kunt, zal]
    model: Ik heb al drie dagen keelpijn en koorts. Vannacht heb ik heel slecht geslapen. Kunt u mij iets tegen de pijn geven? Mag ik morgen werken of moet ik thuisblijven?
  - id: a2-decline-invitation
    type: roleplay
    level: A2
    prompt: A friend invites you out. Say no kindly, give a reason with omdat, and suggest something else.
    scene: Hé, ga je vanavond mee naar de film?
    length: 25
    patterns: [omdat_word_order, modal_verbs, separable_verbs]
    checklist:
      - point: Says no kindly
        look_for: [sorry, helaas, jammer, spijt, bedankt, dank, dankjewel, leuk]
      - point: Gives a reason with omdat
        look_for: [omdat]
      - point: Suggests something else
        look_for: [zullen, misschien, andere, volgende, maandag, dinsdag, woensdag, donderdag, vrijdag, zaterdag, zondag, morgen, overmorgen, vandaag, vanavond, morgenavond, vrijdagavond, zaterdagavond, zondagavond, weekend]
    model: Leuk idee, maar ik kan vanavond helaas niet meegaan, omdat ik op mijn neefje moet passen. Zullen we zaterdag gaan? Dan haal ik je om zeven uur op.
  - id: b1-complaint-landlord
    type: email
    level: B1
    prompt: Your heating has been broken for a week, and the repairer did not turn up. Write a formal complaint to your landlord, and ask for action by a set date.
    length: 70
    patterns: [formal_informal, er, relative_pronouns, om_te]
    checklist:
      - point: Opens formally
        look_for: [geachte, beste]
      - point: Describes the problem
        look_for: [verwarming, ketel, cv-ketel, radiator, radiatoren, kachel, koud]
      - point: Mentions the repairer
        look_for: [monteur, reparateur, loodgieter, installateur, technicus, vakman, niemand]
      - point: Asks for action by a set date
        look_for: [uiterlijk, binnen, vóór, deze week, maandag, dinsdag, woensdag, donderdag, vrijdag, zaterdag, zondag, morgen, overmorgen, vandaag, vanavond, morgenavond, vrijdagavond, zaterdagavond, zondagavond, weekend]
      - point: Closes formally
        look_for: [vriendelijke, hoogachtend]
    model: Geachte heer Maes, ik schrijf u om een probleem in mijn woning te melden. De verwarming is al een week kapot en er komt geen warm water uit de kraan. De monteur die maandag zou komen, is niet geweest. Ik heb er speciaal een vrije dag voor genomen. Omdat het in huis erg koud is, verzoek ik u de verwarming uiterlijk vrijdag te laten repareren. Ik hoor graag wanneer er iemand langskomt. Met vriendelijke groet, Alex Green
  - id: b1-volunteer-application
    type: email
    level: B1
    prompt: Apply to volunteer at a community centre. Say why you are writing, describe past experience, and say when you are free.
    length: 70
    patterns: [formal_informal, simple_past, om_te, relative_pronouns]
    checklist:
      - point: Opens formally
        look_for: [geachte, beste]
      - point: Says why you are writing
        look_for: [vrijwilliger, vrijwilligers, vrijwilligerswerk, solliciteer, solliciteren, vacature, advertentie, helpen]
      - point: Describes past experience
        look_for: [werkte, gewerkt, ervaring, hielp, geholpen, vroeger, organiseerde]
      - point: Says when you are free
        look_for: [beschikbaar, tijd, week, avonden, maandag, dinsdag, woensdag, donderdag, vrijdag, zaterdag, zondag, morgen, overmorgen, vandaag, vanavond, morgenavond, vrijdagavond, zaterdagavond, zondagavond, weekend]
      - point: Closes formally
        look_for: [vriendelijke, hoogachtend]
    model: Geachte mevrouw Dekker, op uw website las ik dat u een vrijwilliger zoekt die activiteiten voor ouderen kan organiseren. Daar heb ik veel belangstelling voor. In Engeland werkte ik drie jaar in een buurthuis. Ik organiseerde er wandelingen en hielp in de keuken. Nu wil ik dit werk doen om mijn buurt beter te leren kennen. Ik ben op woensdag en zaterdag beschikbaar. Graag kom ik langs om kennis te maken. Met vriendelijke groet, Alex Green
  - id: b1-news-of-move
    type: email
    level: B1
    prompt: 'You have moved house. Write to your friend Femke: tell her how the move went, describe the neighbourhood, and invite her.'
    length: 70
    patterns: [simple_past, er, relative_pronouns]
    checklist:
      - point: Opens informally
        look_for: [hoi, hallo, hé, hey, hi, dag, lieve, beste, ha]
      - point: Tells how the move went, in the simple past
        look_for: [was, waren, ging, gingen, had, hadden, duurde, hielp, hielpen, verliep, moest, moesten, kwam]
      - point: Describes the neighbourhood with er
        look_for: [er]
      - point: Invites her
        look_for: [kom, komen, langs, langskomen, bezoek, welkom, uitnodigen, nodig]
    model: Lieve Femke, ik ben eindelijk verhuisd! De verhuizing duurde de hele dag, omdat de bank niet door de deur paste. Gelukkig hielp een buurman die veel gereedschap had. De buurt bevalt me goed. Er is een park om de hoek en er zijn veel kleine winkels. Ik heb ook al een café gevonden dat heerlijke appeltaart verkoopt. Heb je zin om volgende week langs te komen? Dan gaan we er samen naartoe. Liefs, Alex
  - id: b1-childhood-place
    type: personal
    level: B1
    prompt: 'Describe a place that mattered to you as a child: what was there, what you used to do, and why it was special.'
    scene: Welke plek uit je jeugd vergeet je nooit?
    length: 50
    patterns: [simple_past, er, relative_pronouns]
    checklist:
      - point: Sets the scene in the past
        look_for: [toen, vroeger, als kind, jeugd, jaar]
      - point: Says what was there, with er
        look_for: [er]
      - point: Tells what you used to do, in the simple past
      - point: Says why it was special
        look_for: [omdat, want, daarom, bijzonder, speciaal, belangrijk]
    model: Toen ik klein was, logeerde ik elke zomer bij mijn oma, die aan zee woonde. Achter haar huis lag een grote tuin. Er stond een oude appelboom waarin ik graag klom. Ik zat er uren te lezen. Die plek was bijzonder, omdat ik er helemaal vrij was en niemand haast had.
  - id: b1-person-you-admire
    type: personal
    level: B1
    prompt: Talk about someone you admire, real or invented. Say who it is, what they did, and what you have learned from them.
    scene: Wie is voor jou een voorbeeld?
    length: 50
    patterns: [relative_pronouns, simple_past, omdat_word_order]
    checklist:
      - point: Describes the person with a relative clause
        look_for: [die, wie, dat]
      - point: Tells what they did, in the past
      - point: Gives a reason
        look_for: [omdat, want, daarom, doordat]
      - point: Says what you have learned
        look_for: [geleerd, leerde, leer, leren, dankzij, weet]
    model: Ik bewonder mijn tante, die op haar veertigste een nieuw beroep koos. Overdag werkte ze in een winkel en in de avond studeerde ze. Nu is ze verpleegkundige. Zij is een voorbeeld voor mij, omdat ze nooit opgaf. Van haar heb ik geleerd dat je nooit te oud bent om opnieuw te beginnen.
  - id: b1-future-goal
    type: personal
    level: B1
    prompt: Describe a goal for the coming year. Say what you do in order to reach it, and what makes it hard.
    scene: Wat wil je volgend jaar bereiken?
    length: 50
    patterns: [om_te, modal_verbs, er]
    checklist:
      - point: States the goal
        look_for: [wil, doel, plan, hoop, droom, ga, zou]
      - point: Gives a purpose with om ... te
        look_for: [om]
      - point: Names a difficulty
        look_for: [moeilijk, moeilijkste, lastig, lastigste, probleem, zwaar, moeite, uitdaging, maar]
    model: Volgend jaar wil ik een halve marathon lopen. Ik train drie keer per week om mijn conditie te verbeteren. Ook ga ik eerder naar bed om goed uit te rusten. Het is soms lastig om er tijd voor te vinden, want ik heb een drukke baan. Toch heb ik er veel zin in.
  - id: b1-picture-cycle-trip
    type: picture
    level: B1
    prompt: Tell the story in these pictures, in the simple past.
    scene: |-
      1. ☀️ 👩 🚲 🌷
      2. 📌 💥 🚲 😟
      3. 👨‍🌾 🔧 🚲
      4. 👩 👨‍🌾 ☕ 🍰 😊
    length: 50
    patterns: [simple_past, om_te, relative_pronouns]
    checklist:
      - point: Tells how the trip began, in the simple past
        look_for: [fietste, reed, ging, scheen, was, maakte]
      - point: Says what went wrong
        look_for: [lek, lekke, band, kapot, punaise, spijker, pech]
      - point: Says who helped
        look_for: [boer, man, tuinman, fietsenmaker, hielp]
      - point: Links the events
        look_for: [toen, daarna, plotseling, opeens, ineens, gelukkig, daarop, vervolgens, uiteindelijk, later, ten slotte]
    model: Op een zonnige dag fietste Eva langs de tulpenvelden. Plotseling reed ze over een punaise en kreeg ze een lekke band. Ze wist niet wat ze moest doen. Gelukkig stopte een boer die in de buurt woonde. Hij haalde gereedschap om de band te plakken. Daarna dronken ze samen koffie en aten ze taart.
  - id: b1-picture-street-party
    type: picture
    level: B1
    prompt: Describe this street party. Say what there is and what people are doing, and predict what will happen next.
    scene: |-
      🏠 🎈 🏠 🎈 🏠   ⛈️
      👨‍🍳 🔥 🌭    👩 🎸 🎶
      👧 👦 💃    🐕 👀 🌭
    length: 50
    patterns: [er, relative_pronouns, om_te]
    checklist:
      - point: Says what there is, with er
        look_for: [er]
      - point: Identifies someone with a relative clause
        look_for: [die, dat, wie]
      - point: Mentions the music or the food
        look_for: [muziek, gitaar, zingt, dansen, danst, worst, worstjes, hotdog, hotdogs, barbecue, eten]
      - point: Predicts what will happen
        look_for: [straks, zo meteen, denk, waarschijnlijk, misschien, zal, zullen, gaat, gaan]
    model: Er is feest in de straat en er hangen ballonnen aan de huizen. Een man bakt worstjes op de barbecue. De kinderen dansen bij een vrouw die gitaar speelt. Er is ook een hond die zijn kans afwacht om een worstje te stelen. Ik denk dat het straks gaat onweren, want de lucht is donker.
  - id: b1-return-purchase
    type: roleplay
    level: B1
    prompt: Your new coffee machine stopped working after two days. Explain what happened, answer the assistant's objection, and ask for a solution.
    scene: Het spijt me, maar zonder kassabon kan ik het apparaat niet terugnemen. Wat is er precies mis mee?
    length: 45
    patterns: [formal_informal, simple_past, relative_pronouns, er]
    checklist:
      - point: Explains what happened
        look_for: [kapot, werkte, werkt, stopte, deed, doet, lekte, lekt, defect, stuk]
      - point: Answers the point about the receipt
        look_for: [bon, kassabon, bonnetje, bankafschrift, afschrift, bewijs, betaling, betaald, garantie, bank, bankapp]
      - point: Asks for a solution
        look_for: [ruilen, omruilen, geld, terug, repareren, vervangen, nieuw, nieuwe, ander, oplossing]
      - point: Uses the formal you
        look_for: [u, uw]
    model: Het koffiezetapparaat dat ik hier maandag kocht, werkte maar twee dagen. Daarna kwam er geen water meer uit. De kassabon heb ik helaas niet meer, maar ik kan u de betaling op mijn telefoon laten zien. Kunt u het apparaat omruilen? Anders wil ik graag mijn geld terug.
  - id: b1-noisy-neighbour
    type: roleplay
    level: B1
    prompt: Your neighbour, who is your own age, plays the drums late at night. Explain the problem in a friendly way, and propose a compromise.
    scene: Hoi! Je wilde me even spreken? Is er iets?
    length: 45
    patterns: [formal_informal, er, om_te, simple_past]
    checklist:
      - point: Names the problem
        look_for: [drum, drumt, drummen, drums, drumstel, drumde, lawaai, geluid, muziek, herrie]
      - point: Says how it affects you
        look_for: [slapen, slaap, sliep, wakker, last, moe]
      - point: Proposes a compromise
        look_for: [zullen, zou, kun, kan, kunnen, afspreken, misschien, voorstel, stel, mogelijk]
      - point: Uses the informal you
        look_for: [je, jij, jou, jouw]
    model: Ja, het gaat over je drumstel. Je speelt echt goed, maar in de avond heb ik er last van. Gisteren lag ik tot één uur wakker, terwijl ik vroeg moest opstaan. Is het mogelijk om voor tien uur te stoppen? In het weekend vind ik het geen probleem als je wat langer doorgaat.
  - id: b1-essay-car-free
    type: essay
    level: B1
    prompt: Should city centres be free of cars? Give your opinion with two arguments, consider the other side, and conclude.
    length: 110
    patterns: [omdat_word_order, er, om_te, relative_pronouns]
    checklist:
      - point: States your opinion
        look_for: [vind, mening, volgens mij, denk, geloof, voorstander, tegenstander]
      - point: Orders the arguments
        look_for: [ten eerste, ten tweede, bovendien, daarnaast, ook, verder, allereerst]
      - point: Considers the other side
        look_for: [maar, toch, echter, hoewel, nadeel, nadelen, andere kant, anderzijds]
      - point: Ends with a conclusion
        look_for: [kortom, dus, daarom, conclusie, al met al, tot slot, samengevat]
    model: |-
      In veel steden rijden er elke dag duizenden auto's door het centrum. Ik vind dat de binnenstad autovrij moet worden.

      Ten eerste wordt de stad veiliger, omdat fietsers en voetgangers meer ruimte krijgen. Kinderen kunnen dan zelf naar school fietsen. Ten tweede wordt de lucht schoner. Op plaatsen waar nu auto's staan, kan de gemeente bomen planten.

      Toch zijn er ook nadelen. Mensen die moeilijk lopen, hebben soms een auto nodig om in het centrum te komen. Ook winkels moeten hun producten kunnen ontvangen. Voor deze groepen moet er een uitzondering komen.

      Kortom, een centrum zonder auto's is gezonder en prettiger, als het maar voor iedereen bereikbaar blijft. Goed openbaar vervoer is daarbij onmisbaar.
  - id: b1-chart-commuting
    type: chart
    level: B1
    prompt: The table shows how the staff of a company travelled to work. The figures are invented. Describe the main changes and draw a conclusion.
    scene: |-
      Naar het werk (verzonnen cijfers)

      Vervoer     2010    2020
      Auto         50%     30%
      Fiets        25%     45%
      Trein        20%     20%
      Te voet       5%      5%
    length: 70
    patterns: [comparatives, simple_past]
    checklist:
      - point: Says what the table shows
        look_for: [tabel, cijfers, overzicht, grafiek]
      - point: Describes a rise
        look_for: [steeg, gestegen, stijging, stijgt, groeide, gegroeid, toegenomen, toename, meer, populairder]
      - point: Describes a fall
        look_for: [daalde, gedaald, daling, daalt, afgenomen, afname, minder, zakte]
      - point: Says what stayed the same
        look_for: [gelijk, hetzelfde, stabiel, bleef, bleven, gebleven, onveranderd, evenveel]
      - point: Draws a conclusion
        look_for: [kortom, dus, conclusie, concluderen, blijkt, al met al, samengevat]
    model: De tabel laat zien hoe de medewerkers van een bedrijf in 2010 en 2020 naar hun werk reisden. In 2010 kwam de helft met de auto. Tien jaar later was dat gedaald naar dertig procent. Het aandeel fietsers steeg juist sterk, van 25 naar 45 procent. Het percentage dat de trein nam, bleef gelijk. In beide jaren kwam maar vijf procent te voet. Kortom, de fiets werd populairder dan de auto en was in 2020 het belangrijkste vervoermiddel.
