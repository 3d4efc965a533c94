language: nl
origin: model-written
patterns:
  - id: simple_past
    name: Simple past
    level: B1
    severity: moderate
    why: 'Use the simple past for stories, background and old habits. Regular verbs add -te(n) to the stem after the sounds t, k, f, s, ch and p, and otherwise -de(n). Look at the infinitive: leven has a v, so it is leefde. Many common verbs change their vowel (lopen, liep).'
    use: Describe how things used to be, or tell a story.
    application:
      prompt: Describe your life when you were ten, in three sentences.
      model: Toen ik tien was, woonde ik in een dorp. Ik fietste elke dag naar school. We hadden een hond.
    exercises:
      - type: completion
        difficulty: easy
        prompt: Vroeger ___ ik in een winkel. (werken, simple past)
        answers: [werkte]
        mistake: werkde
        hint: The stem ends in k. Which of the two endings follows that sound?
      - type: completion
        difficulty: easy
        prompt: Wij ___ toen in Brugge. (wonen, simple past)
        answers: [woonden]
        mistake: woonde
        hint: The subject is plural.
      - type: completion
        difficulty: easy
        prompt: Gisteren ___ de kinderen ziek. (zijn, simple past)
        answers: [waren]
        mistake: was
        hint: This verb is irregular, and the subject is plural.
      - type: correction
        difficulty: easy
        prompt: Hij loopte naar huis.
        answers: ["Hij liep naar huis.", "Hij is naar huis gelopen."]
        hint: Lopen changes its vowel in the past.
      - type: completion
        difficulty: medium
        prompt: Gisteren ___ ik een uur op de bus. (wachten, simple past)
        answers: [wachtte]
        mistake: wachte
      - type: correction
        difficulty: medium
        prompt: Vorige week koopte ik een nieuwe jas.
        answers: ["Vorige week kocht ik een nieuwe jas.", "Ik kocht vorige week een nieuwe jas.", "Vorige week heb ik een nieuwe jas gekocht.", "Ik heb vorige week een nieuwe jas gekocht."]
      - type: translation
        difficulty: medium
        prompt:
          en: We drank coffee and ate cake. (simple past; drinken, koffie, eten, taart)
        answers: ["(We|Wij) dronken koffie en (|we|wij) aten (taart|cake)."]
        mistake: We drinkten koffie en eetten taart.
      - type: reordering
        difficulty: medium
        prompt: 'speelden / gitaar / mijn broer / en mijn ouders / speelde / piano (start with: Mijn broer)'
        answers: ["Mijn broer speelde gitaar en mijn ouders speelden piano.", "Mijn broer speelde piano en mijn ouders speelden gitaar."]
        mistake: Mijn broer speelden gitaar en mijn ouders speelde piano.
      - type: completion
        difficulty: hard
        prompt: De kooplieden ___ vroeger wekenlang per schip naar verre havens. (reizen, simple past)
        answers: [reisden]
        mistake: reisten
      - type: correction
        difficulty: hard
        prompt: Toen de storm losbarstte, zoekten de wandelaars beschutting in een schuur.
        answers: ["Toen de storm losbarstte, zochten de wandelaars (beschutting in een schuur|in een schuur beschutting).", "Toen de storm losbarstte, hebben de wandelaars (beschutting gezocht in een schuur|beschutting in een schuur gezocht|in een schuur beschutting gezocht)."]
      - type: completion
        difficulty: hard
        prompt: De getuige ___ de vraag van de rechter niet en keek zwijgend naar de grond. (begrijpen, simple past)
        answers: [begreep]
        mistake: begrijpte
      - type: translation
        difficulty: hard
        prompt:
          en: The thief took the painting and disappeared. (simple past; de dief, nemen, het schilderij, verdwijnen)
        answers: ["De dief nam het schilderij (|mee|weg) en (|hij) verdween."]
        mistake: De dief neemde het schilderij en verdwijnde.
  - id: er
    name: The word er
    level: B1
    severity: moderate
    why: 'Er introduces an indefinite subject (Er staat een man), stands for a place (Ik woon er), and replaces a noun before a number (Ik heb er twee). With a preposition it replaces a thing: op het becomes erop, and met het becomes ermee. The two parts often split.'
    use: Say what there is somewhere, and refer back to places and things with er.
    application:
      prompt: Say what there is in your street, how long you have lived there, and what you think of it. Use er three times.
      model: Er staan veel bomen in mijn straat. Ik woon er al vijf jaar. Ik ben er heel tevreden over.
    exercises:
      - type: completion
        difficulty: easy
        prompt: ___ staat melk in de koelkast. (er or het)
        answers: [Er]
        mistake: Het
        hint: Would English start with "it" or "there"?
      - type: correction
        difficulty: easy
        prompt: Broers? Ik heb twee.
        answers: ["Broers? Ik heb (er twee|twee broers).", "Broers? (Daar heb ik er|Daarvan heb ik er) twee.", "Ik heb (er twee|twee broers)."]
        hint: A number without its noun needs a small extra word.
      - type: reordering
        difficulty: easy
        prompt: 'een kat / er / in de tuin / zit (start with: Er)'
        answers: ["Er zit een kat in de tuin.", "Er zit in de tuin een kat."]
        mistake: Er een kat zit in de tuin.
        hint: The verb still comes second.
      - type: completion
        difficulty: easy
        prompt: Er ___ drie fietsen buiten. (staan, present tense)
        answers: [staan]
        mistake: staat
        hint: The verb agrees with the things, not with er.
      - type: completion
        difficulty: medium
        prompt: Dit is mijn nieuwe pen. Ik schrijf ___. (er + met, as one word)
        answers: [ermee]
        mistake: ermet
      - type: correction
        difficulty: medium
        prompt: Ken je Gent? Ik er woon al drie jaar.
        answers: ["(Ken je Gent?|) Ik woon (er|daar|hier) al (drie|3) jaar.", "(Ken je Gent?|) (Daar|Hier) woon ik al (drie|3) jaar."]
      - type: translation
        difficulty: medium
        prompt:
          en: There is a problem. (er, zijn, een probleem)
        answers: ["Er is een probleem."]
        mistake: Het is een probleem.
      - type: completion
        difficulty: medium
        prompt: De bus komt zo. We wachten er al tien minuten ___. (the preposition that goes with wachten)
        answers: [op]
        mistake: voor
      - type: completion
        difficulty: hard
        prompt: Het voorstel klinkt aantrekkelijk, maar ik moet ___ nog even over nadenken. (het or er)
        answers: [er]
        mistake: het
      - type: correction
        difficulty: hard
        prompt: De verbouwing is eindelijk klaar en we zijn er erg tevreden met.
        answers: ["De verbouwing is eindelijk klaar en (we|wij) zijn (er|daar) erg tevreden (mee|over).", "De verbouwing is eindelijk klaar en (we|wij) zijn erg tevreden (ermee|erover|daarmee|daarover|).", "De verbouwing is eindelijk klaar en daar zijn (we|wij) erg tevreden (mee|over)."]
      - type: reordering
        difficulty: hard
        prompt: 'drie / over / van de tien sollicitanten / er / bleven (start with: Van de tien sollicitanten)'
        answers: ["Van de tien sollicitanten bleven er drie over."]
        mistake: Van de tien sollicitanten er bleven drie over.
      - type: translation
        difficulty: hard
        prompt:
          en: We have never talked about it. (perfect tense; er, nooit, over, praten)
        answers: ["(We|Wij) hebben (er|daar) (|nog) nooit over (gepraat|gesproken).", "(We|Wij) hebben (|nog) nooit (erover|daarover) (gepraat|gesproken).", "(We|Wij) hebben (erover|daarover) (|nog) nooit (gepraat|gesproken).", "(We|Wij) hebben het (er|daar) (|nog) nooit over gehad.", "Daar hebben (we|wij) (|nog) nooit over (gepraat|gesproken).", "(Nog|) nooit hebben (we|wij) erover (gepraat|gesproken)."]
        mistake: We hebben nooit over het gepraat.
  - id: om_te
    name: Om ... te with an infinitive
    level: B1
    severity: moderate
    why: 'To give a purpose, or to complete an adjective, open with om and close with te and the infinitive. Objects go in between: om brood te kopen. With a separable verb, te stands between the parts: om op te staan.'
    use: Say what you do something for, using om ... te.
    application:
      prompt: Name two places you often go to, and say what you go there to do.
      model: Ik ga naar de markt om groente te kopen. Ik ga naar de bibliotheek om rustig te studeren.
    exercises:
      - type: completion
        difficulty: easy
        prompt: Ik ga naar de bakker ___ brood te kopen. (in order to)
        answers: [om, teneinde]
        mistake: voor
        hint: Which little word opens a phrase of purpose?
      - type: completion
        difficulty: easy
        prompt: Hij komt om ons ___ helpen. (one word)
        answers: [te]
        mistake: naar
        hint: A small word always stands just before the infinitive in this pattern.
      - type: correction
        difficulty: easy
        prompt: Ik ben te moe om koken.
        answers: ["Ik ben te moe om te (|gaan) koken."]
        hint: A word is missing near the end.
      - type: reordering
        difficulty: easy
        prompt: 'te / om / het is tijd / eten (start with: Het is tijd)'
        answers: ["Het is tijd om te eten."]
        mistake: Het is tijd te om eten.
        hint: One small word opens the phrase, and the other goes with the verb.
      - type: correction
        difficulty: medium
        prompt: Zij spaart om te kopen een auto.
        answers: ["(Zij|Ze) spaart om een auto te (|kunnen) kopen.", "(Zij|Ze) spaart voor een auto."]
      - type: completion
        difficulty: medium
        prompt: Ik vind het moeilijk om vroeg ___. (opstaan)
        answers: [op te staan]
        mistake: te opstaan
      - type: translation
        difficulty: medium
        prompt:
          en: I am calling to make an appointment. (bellen, om, een afspraak, maken)
        answers: ["Ik bel (|op) om een afspraak te maken.", "Ik ben aan het bellen om een afspraak te maken.", "Om een afspraak te maken, bel ik."]
        mistake: Ik bel om te maken een afspraak.
      - type: reordering
        difficulty: medium
        prompt: 'te / Nederlands / om / leren / ik volg een cursus (start with: Ik volg een cursus)'
        answers: ["Ik volg een cursus om Nederlands te leren.", "Ik volg een cursus Nederlands om te leren."]
        mistake: Ik volg een cursus om te leren Nederlands.
      - type: completion
        difficulty: hard
        prompt: De gemeente plaatst drempels om het aantal ongelukken ___. (verminderen)
        answers: [te verminderen, "te (kunnen|doen|laten|helpen) verminderen"]
        mistake: verminderen
      - type: correction
        difficulty: hard
        prompt: Vergeet niet om de bijlage te meesturen met uw sollicitatie.
        answers: ["Vergeet niet (om|) de bijlage (mee te sturen met uw sollicitatie|met uw sollicitatie mee te sturen).", "Vergeet niet (om|) met uw sollicitatie de bijlage mee te sturen."]
      - type: reordering
        difficulty: hard
        prompt: 'te / de hypotheek / om / betalen / zij werkt extra uren / kunnen (start with: Zij werkt extra uren)'
        answers: ["Zij werkt extra uren om de hypotheek te kunnen betalen.", "Zij werkt extra uren om de hypotheek betalen te kunnen."]
        mistake: Zij werkt extra uren om de hypotheek kunnen te betalen.
      - type: translation
        difficulty: hard
        prompt:
          en: 'It is important to switch off the device. (start with: Het; belangrijk, om, het apparaat, uitzetten)'
        answers: ["Het is belangrijk (om|) het apparaat uit te (zetten|schakelen)."]
        mistake: Het is belangrijk om het apparaat te uitzetten.
  - id: relative_pronouns
    name: Relative pronouns
    level: B1
    severity: moderate
    why: Use die after de-words and plurals, dat after singular het-words, and wat after alles or a whole clause. With a preposition, use wie for people (met wie) and waar- for things (waarmee). The verb goes to the end of the clause.
    use: Add detail about a person or thing with die, dat, wie or waar.
    application:
      prompt: Describe a person you know and a book you like, each with a relative clause.
      model: Ik heb een buurman die heel goed kookt. Het boek dat ik nu lees, is erg spannend.
    exercises:
      - type: completion
        difficulty: easy
        prompt: De man ___ daar loopt, is mijn oom. (die or dat)
        answers: [die]
        mistake: dat
        hint: Look at the article of man.
      - type: completion
        difficulty: easy
        prompt: Het boek ___ ik lees, is leuk. (die or dat)
        answers: [dat]
        mistake: die
        hint: Look at the article of boek.
      - type: correction
        difficulty: easy
        prompt: Ik heb een hond dat veel blaft.
        answers: ["Ik heb een hond die veel blaft."]
        hint: Is hond a de-word or a het-word?
      - type: reordering
        difficulty: easy
        prompt: 'spreekt / Engels / die / ik zoek iemand (start with: Ik zoek iemand)'
        answers: ["Ik zoek iemand die Engels spreekt."]
        mistake: Ik zoek iemand die spreekt Engels.
        hint: A relative clause has the same order as an omdat clause.
      - type: completion
        difficulty: medium
        prompt: De huizen ___ aan de gracht staan, zijn erg oud. (die or dat)
        answers: [die]
        mistake: dat
      - type: completion
        difficulty: medium
        prompt: De collega met ___ ik samenwerk, komt uit Gent. (whom)
        answers: [wie]
        mistake: die
      - type: correction
        difficulty: medium
        prompt: Ik zoek een huis die een tuin heeft.
        answers: ["Ik zoek een (huis dat|woning die) een tuin heeft.", "Ik zoek een huis met een tuin."]
      - type: translation
        difficulty: medium
        prompt:
          en: I have a friend who speaks Frisian. (hebben, een vriend, Fries, spreken)
        answers: ["Ik heb een (vriend|vriendin) die Fries (spreekt|praat|kan spreken|spreken kan)."]
        mistake: Ik heb een vriend wie spreekt Fries.
      - type: completion
        difficulty: hard
        prompt: Het gereedschap ___ de loodgieter de leiding repareert, ligt nog in zijn busje. (with which, as one word)
        answers: [waarmee, waarmede]
        mistake: waarmet
      - type: completion
        difficulty: hard
        prompt: De vergadering werd op het laatste moment uitgesteld, ___ iedereen erg vervelend vond. (which, referring to the whole event)
        answers: [wat, hetgeen, iets wat, iets dat, hetwelk]
        mistake: dat
      - type: reordering
        difficulty: hard
        prompt: 'ondertekend / dat / hebben / beide partijen / er bestaat geen contract (start with: Er bestaat geen contract)'
        answers: ["Er bestaat geen contract dat beide partijen (hebben ondertekend|ondertekend hebben)."]
        mistake: Er bestaat geen contract dat hebben beide partijen ondertekend.
      - type: correction
        difficulty: hard
        prompt: Het bedrijf dat levert onze zonnepanelen is failliet.
        answers: ["Het bedrijf dat onze zonnepanelen (levert|leverde) is failliet.", "Het bedrijf is failliet dat onze zonnepanelen levert."]
