language: nl
origin: model-written
patterns:
  - id: formal_informal
    name: Formal and informal you (u, je, jij)
    level: A1
    severity: moderate
    why: Use u (you) and uw (your) with officials, customers and older strangers. With friends, family and children use je, or for stress jij (subject), jou (object) and jouw (your). Keep to one kind in a message.
    use: Address someone as u or je, and keep to your choice.
    application:
      prompt: Ask a friend where they live and what their phone number is. Then ask an older stranger the same.
      model: Waar woon je? Wat is je telefoonnummer? Waar woont u? Wat is uw telefoonnummer?
    exercises:
      - type: completion
        difficulty: easy
        prompt: Meneer Bakker, waar woont ___? (you)
        answers: [u]
        mistake: je
        hint: You call him meneer, so be polite.
      - type: completion
        difficulty: easy
        prompt: Hoi Tom, waar woon ___? (you)
        answers: [je, jij]
        mistake: u
        hint: Tom is a friend.
      - type: completion
        difficulty: easy
        prompt: Mevrouw, is dit ___ tas? (your, formal)
        answers: [uw]
        mistake: jouw
        hint: You need the polite word that shows who owns something.
      - type: reordering
        difficulty: easy
        prompt: 'koffie / u / wilt (start with: Wilt)'
        answers: ["Wilt u koffie?"]
        mistake: Wilt koffie u?
        hint: In a question, the person comes straight after the verb.
      - type: completion
        difficulty: medium
        prompt: Sanne, is dat ___ fiets? (your, informal)
        answers: [jouw, je]
        mistake: jou
      - type: correction
        difficulty: medium
        prompt: Meneer De Wit, is dit u jas?
        answers: ["Meneer De Wit, is dit uw jas?"]
      - type: translation
        difficulty: medium
        prompt:
          en: Do you have a car? (formal; hebben, een auto)
        answers: ["(Hebt|Heeft) u een auto?"]
        mistake: Heb je een auto?
      - type: completion
        difficulty: medium
        prompt: Dit cadeau is voor ___, Lisa. (you, informal)
        answers: [jou, je]
        mistake: jij
      - type: correction
        difficulty: hard
        prompt: Mevrouw Peeters, wilt u jouw handtekening onder uw aanvraag zetten?
        answers: ["Mevrouw Peeters, (wilt|wil) u uw handtekening onder uw aanvraag zetten?"]
      - type: translation
        difficulty: hard
        prompt:
          en: Can you spell your surname for me? (formal; kunnen, achternaam, voor, spellen)
        answers: ["(Kunt|Kan) u uw achternaam voor (mij|me) spellen?", "(Kunt|Kan) u uw achternaam spellen voor (mij|me)?", "(Kunt|Kan) u voor (mij|me) uw achternaam spellen?"]
        mistake: Kunt u jouw achternaam voor mij spellen?
      - type: reordering
        difficulty: hard
        prompt: 'uw / meenemen / u / legitimatiebewijs / wilt (start with: Wilt)'
        answers: ["Wilt u uw legitimatiebewijs meenemen?"]
        mistake: Wilt uw u legitimatiebewijs meenemen?
      - type: completion
        difficulty: hard
        prompt: Geachte heer Smit, wij hebben uw aanvraag ontvangen en sturen ___ binnenkort een bevestiging. (you)
        answers: [u]
        mistake: uw
  - id: de_het
    name: De and het
    level: A1
    severity: moderate
    why: Every noun is a de-word or a het-word, so learn the article with the noun. Plurals take de, and singular diminutives (-je) take het. A compound follows its last part. De-words go with deze, die and onze; het-words with dit, dat and ons.
    use: Name particular things with de or het.
    application:
      prompt: Say where three things in your room are, using de or het with each.
      model: Het bed staat bij het raam. De lamp staat op de tafel. Het boek ligt op de stoel.
    exercises:
      - type: completion
        difficulty: easy
        prompt: ___ huis is groot. (de or het)
        answers: [Het]
        mistake: De
        hint: Huis takes the same article as boek and kind.
      - type: completion
        difficulty: easy
        prompt: ___ tafel is nieuw. (de or het)
        answers: [De]
        mistake: Het
        hint: Tafel takes the same article as man and vrouw.
      - type: completion
        difficulty: easy
        prompt: ___ boeken zijn duur. (de or het)
        answers: [De]
        mistake: Het
        hint: Boeken is plural, and all plurals share one article.
      - type: correction
        difficulty: easy
        prompt: De meisje heet Noor.
        answers: ["(Het|Dit|Dat) meisje heet Noor."]
        hint: Look at the ending -je. Which article goes with it?
      - type: completion
        difficulty: medium
        prompt: ___ kind is vier jaar. (deze or dit)
        answers: [Dit]
        mistake: Deze
      - type: correction
        difficulty: medium
        prompt: Het fiets is kapot.
        answers: ["(De|Die|Deze|Mijn) fiets is kapot."]
      - type: translation
        difficulty: medium
        prompt:
          en: The water is cold. (water, koud)
        answers: ["Het water is koud."]
        mistake: De water is koud.
      - type: reordering
        difficulty: medium
        prompt: 'de / het / deur / huis / van / is open (start with: De)'
        answers: ["De deur van het huis is open.", "De deur is open van het huis."]
        mistake: De huis van het deur is open.
      - type: completion
        difficulty: hard
        prompt: Mijn buurvrouw werkt drie dagen per week in ___ ziekenhuis naast het station. (de or het)
        answers: [het]
        mistake: de
      - type: correction
        difficulty: hard
        prompt: Onze appartement ligt op de vierde verdieping van een oud gebouw.
        answers: ["(Ons appartement ligt|Het appartement ligt|Onze woning ligt|Onze flat ligt|Onze appartementen liggen) op de vierde verdieping van een oud gebouw."]
      - type: completion
        difficulty: hard
        prompt: Hoeveel kost ___ tafeltje daar achter in de etalage? (die or dat)
        answers: [dat]
        mistake: die
      - type: translation
        difficulty: hard
        prompt:
          en: The key of the office is in the envelope. (sleutel, van, kantoor, zitten, envelop)
        answers: ["De sleutel van het kantoor (zit|is) in de (envelop|enveloppe)."]
        mistake: De sleutel van de kantoor zit in de envelop.
  - id: present_tense
    name: Present tense
    level: A1
    severity: moderate
    why: Ik takes the stem (ik werk). Jij, u, hij and zij (she) add -t (hij werkt), and plurals use the whole verb (wij werken). The -t drops when the subject je or jij follows the verb (werk je?). Zijn and hebben are irregular.
    use: Say what you and other people do regularly.
    application:
      prompt: Say where you live and work, and where a friend lives and works.
      model: Ik woon in Gent en ik werk in een winkel. Mijn vriend woont in Breda en hij werkt op een school.
    exercises:
      - type: completion
        difficulty: easy
        prompt: Hij ___ in Utrecht. (wonen, present tense)
        answers: [woont]
        mistake: woon
        hint: Take the ik-form and add the ending for hij.
      - type: completion
        difficulty: easy
        prompt: Ik ___ thee. (drinken, present tense)
        answers: [drink]
        mistake: drinkt
        hint: With ik, use only the stem.
      - type: completion
        difficulty: easy
        prompt: Wij ___ Engels. (spreken, present tense)
        answers: [spreken]
        mistake: spreekt
        hint: Wij is plural. Does the verb need to change?
      - type: correction
        difficulty: easy
        prompt: Mijn zus werk vandaag.
        answers: ["Mijn (zus werkt|zus werkte|zussen werken) vandaag."]
        hint: Mijn zus is one other person. Check the ending of the verb.
      - type: completion
        difficulty: medium
        prompt: ___ jij vandaag thuis? (werken, present tense)
        answers: [Werk]
        mistake: Werkt
      - type: correction
        difficulty: medium
        prompt: Mijn broer hebt twee kinderen.
        answers: ["Mijn broer (heeft|had) twee kinderen."]
      - type: translation
        difficulty: medium
        prompt:
          en: She reads a book. (lezen, een boek)
        answers: ["(Zij|Ze) leest een boek.", "(Zij|Ze) is een boek aan het lezen."]
        mistake: Zij lezt een boek.
      - type: reordering
        difficulty: medium
        prompt: 'kookt / kijken / mijn vader / tv / en wij (start with: Mijn vader)'
        answers: ["Mijn vader kookt en wij kijken tv."]
        mistake: Mijn vader kijken tv en wij kookt.
      - type: completion
        difficulty: hard
        prompt: Mijn oudste dochter ___ volgende week achttien. (worden, present tense)
        answers: [wordt]
        mistake: word
      - type: completion
        difficulty: hard
        prompt: Wat ___ je moeder van jullie nieuwe woning? (vinden, present tense)
        answers: [vindt]
        mistake: vind
      - type: correction
        difficulty: hard
        prompt: Waarom antwoordt jij nooit op mijn berichten?
        answers: ["Waarom (antwoord|antwoordde) (jij|je) nooit op mijn berichten?", "Waarom antwoordt (u|hij|zij|ze) nooit op mijn berichten?"]
      - type: translation
        difficulty: hard
        prompt:
          en: My colleague travels to Antwerp and stays two nights. (collega, reizen, naar Antwerpen, blijven, nachten)
        answers: ["Mijn collega reist naar Antwerpen en (|hij|zij|ze) blijft (|er|daar) (twee|2) nachten."]
        mistake: Mijn collega reizt naar Antwerpen en blijvt twee nachten.
  - id: inversion
    name: The verb comes second
    level: A1
    severity: moderate
    why: 'In a statement the conjugated verb is the second part. If you start with something other than the subject, such as a time or a place, the subject moves behind the verb: Morgen werk ik.'
    use: Start some sentences with a time or a place.
    application:
      prompt: Write three sentences about your week. Start them with Vandaag, Morgen and Op zondag.
      model: Vandaag werk ik thuis. Morgen ga ik naar de markt. Op zondag bezoek ik mijn ouders.
    exercises:
      - type: reordering
        difficulty: easy
        prompt: 'ik / vandaag / werk (start with: Vandaag)'
        answers: ["Vandaag werk ik."]
        mistake: Vandaag ik werk.
        hint: 'Count the places: which one belongs to the verb?'
      - type: completion
        difficulty: easy
        prompt: Ik ben moe. Nu ___ naar bed. (ik + ga, in the right order)
        answers: [ga ik]
        mistake: ik ga
        hint: Nu already fills the first place.
      - type: correction
        difficulty: easy
        prompt: Morgen hij komt.
        answers: ["Morgen komt hij.", "Hij komt morgen."]
        hint: The verb is in third place here. Where should it be?
      - type: reordering
        difficulty: easy
        prompt: 'wij / hier / wonen (start with: Hier)'
        answers: ["Hier wonen wij."]
        mistake: Hier wij wonen.
        hint: Only one part may stand before the verb.
      - type: completion
        difficulty: medium
        prompt: Om acht uur ___ naar school. (de kinderen + gaan, in the right order)
        answers: [gaan de kinderen]
        mistake: de kinderen gaan
      - type: correction
        difficulty: medium
        prompt: Op zaterdag ik speel tennis.
        answers: ["Op zaterdag (speel ik tennis|tennis ik).", "Ik speel op zaterdag tennis.", "Ik speel tennis op zaterdag."]
      - type: translation
        difficulty: medium
        prompt:
          en: 'Tonight we are eating soup. (start with: Vanavond; eten, soep)'
        answers: ["Vanavond eten (we|wij) soep.", "Vanavond gaan (we|wij) soep eten."]
        mistake: Vanavond we eten soep.
      - type: reordering
        difficulty: medium
        prompt: 'mijn vader / soms / pannenkoeken / bakt (start with: Soms)'
        answers: ["Soms bakt mijn vader pannenkoeken."]
        mistake: Soms mijn vader bakt pannenkoeken.
      - type: completion
        difficulty: hard
        prompt: De treinen rijden vandaag niet. Daarom ___ de bus naar kantoor. (mijn collega + neemt, in the right order)
        answers: [neemt mijn collega]
        mistake: mijn collega neemt
      - type: correction
        difficulty: hard
        prompt: Volgende maand onze buren verhuizen naar Groningen.
        answers: ["Volgende maand verhuizen onze buren naar Groningen.", "Onze buren verhuizen volgende maand naar Groningen.", "Onze buren verhuizen naar Groningen volgende maand."]
      - type: reordering
        difficulty: hard
        prompt: 'de directeur / een kop koffie / na de vergadering / drinkt (start with: Na de vergadering)'
        answers: ["Na de vergadering drinkt de directeur een kop koffie."]
        mistake: Na de vergadering de directeur drinkt een kop koffie.
      - type: translation
        difficulty: hard
        prompt:
          en: "Unfortunately the pharmacy closes at five o'clock. (start with: Helaas; de apotheek, sluiten, om vijf uur)"
        answers: ["Helaas sluit de apotheek om (vijf|5) uur.", "Helaas sluit om (vijf|5) uur de apotheek.", "Helaas gaat de apotheek om (vijf|5) uur (dicht|sluiten)."]
        mistake: Helaas de apotheek sluit om vijf uur.
  - id: niet_geen
    name: Niet and geen
    level: A1
    severity: moderate
    why: 'Geen negates a noun that has een or no article: Ik heb geen auto. Niet negates everything else. It usually follows the verb and a definite object, but stands before an adjective or a preposition phrase.'
    use: Say what you do not have and what you do not do.
    application:
      prompt: Name one thing you do not have, one thing you do not drink, and one day on which you do not work.
      model: Ik heb geen auto. Ik drink geen koffie. Op zondag werk ik niet.
    exercises:
      - type: completion
        difficulty: easy
        prompt: Ik heb ___ auto. (niet or geen)
        answers: [geen]
        mistake: niet
        hint: The positive sentence would have "een auto".
      - type: completion
        difficulty: easy
        prompt: De soep is ___ warm. (niet or geen)
        answers: [niet]
        mistake: geen
        hint: Warm is an adjective, with no noun after it.
      - type: completion
        difficulty: easy
        prompt: Wij hebben ___ kinderen. (niet or geen)
        answers: [geen]
        mistake: niet
        hint: Kinderen is a noun without an article.
      - type: correction
        difficulty: easy
        prompt: Ik ben geen moe.
        answers: ["Ik ben niet moe."]
        hint: Is moe a noun?
      - type: completion
        difficulty: medium
        prompt: Dat is ___ mijn jas. (niet or geen)
        answers: [niet]
        mistake: geen
      - type: correction
        difficulty: medium
        prompt: Sorry, ik heb niet tijd.
        answers: ["Sorry, ik heb geen tijd.", "Sorry, ik heb (de tijd niet|niet de tijd)."]
      - type: translation
        difficulty: medium
        prompt:
          en: He does not have a bicycle. (hebben, fiets)
        answers: ["Hij heeft geen fiets."]
        mistake: Hij heeft niet fiets.
      - type: reordering
        difficulty: medium
        prompt: 'niet / ik / in Amsterdam / woon (start with: Ik)'
        answers: ["Ik woon niet in Amsterdam."]
        mistake: Ik niet woon in Amsterdam.
      - type: completion
        difficulty: hard
        prompt: Mijn schoonmoeder is vegetariër en eet dus ___ vlees of vis. (niet or geen)
        answers: [geen]
        mistake: niet
      - type: correction
        difficulty: hard
        prompt: Ik kan de sleutel van de kelder geen vinden.
        answers: ["Ik kan de sleutel van de kelder (niet|nergens) vinden.", "Ik kan geen sleutel van de kelder vinden."]
      - type: reordering
        difficulty: hard
        prompt: 'geen / niet / de lift werkt / en er is / monteur (start with: De lift werkt)'
        answers: ["De lift werkt niet en er is geen monteur."]
        mistake: De lift werkt geen en er is niet monteur.
      - type: translation
        difficulty: hard
        prompt:
          en: I have no subscription and I am not a student. (hebben, abonnement, zijn, student)
        answers: ["Ik heb geen abonnement en (ik|) ben geen (student|studente)."]
        mistake: Ik heb niet abonnement en ik ben geen student.
  - id: plurals
    name: Plurals
    level: A1
    severity: moderate
    why: Most nouns add -en, with spelling changes that keep the vowel long or short (boom, bomen; kat, katten). A final f or s often becomes v or z. Nouns in unstressed -el, -er, -en or -je usually add -s. A few are irregular (kind, kinderen; stad, steden).
    use: Talk about more than one of something.
    application:
      prompt: Say how many rooms, chairs and windows your home has.
      model: Mijn huis heeft drie kamers. Ik heb vier stoelen en zes ramen.
    exercises:
      - type: completion
        difficulty: easy
        prompt: Ik heb twee ___. (boek, plural)
        answers: [boeken]
        mistake: boeks
        hint: Use the most common Dutch plural ending.
      - type: completion
        difficulty: easy
        prompt: Daar staan drie ___. (tafel, plural)
        answers: [tafels]
        mistake: tafelen
        hint: This word ends in unstressed -el.
      - type: completion
        difficulty: easy
        prompt: Wij hebben twee ___. (kat, plural)
        answers: [katten]
        mistake: katen
        hint: The a must stay short. What does that do to the consonant?
      - type: correction
        difficulty: easy
        prompt: Ik heb twee fiets.
        answers: ["Ik heb twee fietsen.", "Ik heb (een|één) fiets."]
        hint: After twee, the noun needs an ending.
      - type: completion
        difficulty: medium
        prompt: In het park staan veel ___. (boom, plural)
        answers: [bomen]
        mistake: boomen
      - type: correction
        difficulty: medium
        prompt: Mijn zus heeft drie kinden.
        answers: ["Mijn zus heeft drie (kinderen|kindjes)."]
      - type: translation
        difficulty: medium
        prompt:
          en: The houses are old. (huis, oud)
        answers: ["De huizen zijn oud."]
        mistake: De huisen zijn oud.
      - type: reordering
        difficulty: medium
        prompt: 'twee / één / broer / zussen / ik heb / en (start with: Ik heb)'
        answers: ["Ik heb één broer en twee zussen.", "Ik heb twee zussen en één broer."]
        mistake: Ik heb twee broer en één zussen.
      - type: completion
        difficulty: hard
        prompt: Gent, Brugge en Leuven zijn Vlaamse ___ met een lange geschiedenis. (stad, plural)
        answers: [steden]
        mistake: stadden
      - type: correction
        difficulty: hard
        prompt: In de haven van Rotterdam liggen enorme schippen uit de hele wereld.
        answers: ["In de haven van Rotterdam liggen enorme schepen uit de hele wereld."]
      - type: completion
        difficulty: hard
        prompt: Deze opleiding biedt veel ___ om in het buitenland te werken. (mogelijkheid, plural)
        answers: [mogelijkheden]
        mistake: mogelijkheiden
      - type: translation
        difficulty: hard
        prompt:
          en: The farmer sells eggs, grapes and tomatoes. (boer, verkopen, ei, druif, tomaat)
        answers: ["De boer verkoopt eieren, druiven en tomaten."]
        mistake: De boer verkoopt eien, druifen en tomaten.
