language: nl
origin: model-written
patterns:
  - id: omdat_word_order
    name: Word order after omdat
    level: A2
    severity: moderate
    why: 'Omdat (because) starts a subordinate clause, which has its verbs at the end: omdat ik te laat ben. Want also means because, but keeps the normal order. If the omdat clause comes first, the main verb follows it straight away.'
    use: Give a reason with omdat.
    application:
      prompt: Give two reasons why you are learning Dutch. Use omdat in both sentences.
      model: Ik leer Nederlands omdat ik in Utrecht woon. Ik oefen elke dag omdat ik met mijn buren wil praten.
    exercises:
      - type: completion
        difficulty: easy
        prompt: Ik blijf thuis omdat ik ___. (ben + ziek, in the right order)
        answers: [ziek ben]
        mistake: ben ziek
        hint: Omdat changes the place of the verb.
      - type: reordering
        difficulty: easy
        prompt: 'ben / ik / moe / ik slaap omdat (start with: Ik slaap omdat)'
        answers: ["Ik slaap omdat ik moe ben."]
        mistake: Ik slaap omdat ik ben moe.
        hint: The subject follows omdat. Where does the verb go?
      - type: correction
        difficulty: easy
        prompt: Ik ren omdat ik ben te laat.
        answers: ["Ik ren omdat ik te laat ben.", "Ik ren, want ik ben te laat.", "Omdat ik te laat ben, ren ik."]
        hint: Look at the place of ben.
      - type: completion
        difficulty: easy
        prompt: Hij eet omdat hij ___. (heeft + honger, in the right order)
        answers: [honger heeft]
        mistake: heeft honger
        hint: After omdat, the order is not the English one.
      - type: completion
        difficulty: medium
        prompt: Wij nemen de bus, ___ het buiten koud is. (want or omdat)
        answers: [omdat]
        mistake: want
      - type: correction
        difficulty: medium
        prompt: Sara is blij omdat ze heeft een nieuwe baan.
        answers: ["Sara is blij omdat (ze|zij) een nieuwe baan heeft.", "Sara is blij, want (ze|zij) heeft een nieuwe baan.", "Omdat (ze|zij) een nieuwe baan heeft, is Sara blij.", "Omdat Sara een nieuwe baan heeft, is (ze|zij) blij."]
      - type: translation
        difficulty: medium
        prompt:
          en: I walk because I have no bicycle. (lopen, omdat, geen fiets, hebben)
        answers: ["Ik (loop|ga lopen|ga lopend) omdat ik geen fiets heb.", "Omdat ik geen fiets heb, (loop ik|ga ik lopen|ga ik lopend)."]
        mistake: Ik loop omdat ik heb geen fiets.
      - type: reordering
        difficulty: medium
        prompt: 'moet / ik kom niet / ik / omdat / werken (start with: Ik kom niet)'
        answers: ["Ik kom niet omdat ik (moet werken|werken moet)."]
        mistake: Ik kom niet omdat moet ik werken.
      - type: completion
        difficulty: hard
        prompt: De wedstrijd gaat niet door omdat de scheidsrechter ___. (heeft + zijn enkel + gebroken, in the right order)
        answers: ["zijn enkel (heeft gebroken|gebroken heeft)"]
        mistake: heeft zijn enkel gebroken
      - type: correction
        difficulty: hard
        prompt: Omdat de brug is dicht, moeten alle automobilisten omrijden.
        answers: ["Omdat de brug (dicht is|gesloten is|is gesloten), moeten alle automobilisten omrijden.", "Alle automobilisten moeten omrijden omdat de brug dicht is.", "Alle automobilisten moeten omrijden, want de brug is dicht.", "De brug is dicht, (dus|daarom) moeten alle automobilisten omrijden."]
      - type: reordering
        difficulty: hard
        prompt: 'bellen / de verwarming / wij / omdat / is / kapot / de verhuurder (start with: Omdat de verwarming)'
        answers: ["Omdat de verwarming kapot is, bellen wij de verhuurder."]
        mistake: Omdat de verwarming is kapot, wij bellen de verhuurder.
      - type: translation
        difficulty: hard
        prompt:
          en: She is saving because she wants to buy an apartment. (sparen, omdat, een appartement, willen, kopen)
        answers: ["(Ze|Zij) (spaart|is aan het sparen) omdat (ze|zij) een appartement (wil kopen|kopen wil).", "Omdat (ze|zij) een appartement (wil kopen|kopen wil), (spaart ze|spaart zij|is ze aan het sparen|is zij aan het sparen)."]
        mistake: Ze spaart omdat ze wil een appartement kopen.
  - id: adjective_e
    name: The adjective ending -e
    level: A2
    severity: moderate
    why: An adjective before a noun takes -e (de grote tuin, het grote huis), except before a singular het-word with een, geen or no article (een groot huis). After zijn it has no ending. Adjectives in -en, such as houten, never change.
    use: Describe things with adjectives before the noun.
    application:
      prompt: Describe your home and two things in it, with an adjective before each noun.
      model: Ik woon in een klein huis. Ik heb een grote tafel en een oude bank.
    exercises:
      - type: completion
        difficulty: easy
        prompt: De ___ auto is van mij. (klein)
        answers: [kleine]
        mistake: klein
        hint: The adjective stands between de and a noun.
      - type: completion
        difficulty: easy
        prompt: Het huis is ___. (mooi)
        answers: [mooi]
        mistake: mooie
        hint: No noun follows the adjective here.
      - type: completion
        difficulty: easy
        prompt: Dit is een ___ boek. (nieuw)
        answers: [nieuw]
        mistake: nieuwe
        hint: It is "het boek", and here it comes with een.
      - type: correction
        difficulty: easy
        prompt: Ik heb een oud fiets.
        answers: ["Ik heb een oude fiets."]
        hint: It is "de fiets". Check the adjective.
      - type: completion
        difficulty: medium
        prompt: Wij wonen in het ___ huis op de hoek. (wit)
        answers: [witte]
        mistake: wit
      - type: correction
        difficulty: medium
        prompt: Zij hebben een grote probleem.
        answers: ["(Zij|Ze) hebben een groot probleem.", "(Zij|Ze) hebben grote problemen."]
      - type: translation
        difficulty: medium
        prompt:
          en: She has a red coat. (hebben, rood, de jas)
        answers: ["(Zij|Ze) heeft een rode jas."]
        mistake: Zij heeft een rood jas.
      - type: reordering
        difficulty: medium
        prompt: 'een groot / een grote / tuin / huis / met / wij zoeken (start with: Wij zoeken)'
        answers: ["Wij zoeken een groot huis met een grote tuin.", "Wij zoeken een grote tuin met een groot huis."]
        mistake: Wij zoeken een grote huis met een groot tuin.
      - type: completion
        difficulty: hard
        prompt: Spoel de groenten eerst af met ___ water en snijd ze daarna in stukjes. (koud)
        answers: [koud]
        mistake: koude
      - type: completion
        difficulty: hard
        prompt: Op de rommelmarkt kocht ze een ___ kast voor in de slaapkamer. (houten)
        answers: [houten]
        mistake: houtene
      - type: correction
        difficulty: hard
        prompt: De makelaar toont ons een ruime appartement met uitzicht op de rivier.
        answers: ["De makelaar toont ons (een ruim|het ruime) appartement met uitzicht op de rivier."]
      - type: translation
        difficulty: hard
        prompt:
          en: The expensive restaurant has a cosy terrace. (duur, het restaurant, gezellig, het terras)
        answers: ["Het dure restaurant heeft een gezellig terras."]
        mistake: Het dure restaurant heeft een gezellige terras.
  - id: separable_verbs
    name: Separable verbs
    level: A2
    severity: moderate
    why: 'Verbs such as opstaan split in a main clause: the verb comes second and the prefix goes to the end (Ik sta vroeg op). They join up again at the end of a subordinate clause. In the past participle, ge goes between the parts (opgestaan).'
    use: Describe a routine or a journey with verbs such as opstaan, meenemen and aankomen.
    application:
      prompt: Describe your morning with opstaan, meenemen and aankomen.
      model: Ik sta om zeven uur op. Ik neem een appel mee. Om negen uur kom ik op mijn werk aan.
    exercises:
      - type: completion
        difficulty: easy
        prompt: Ik sta om zeven uur ___. (opstaan)
        answers: [op]
        mistake: opstaan
        hint: One part of the verb is already in the sentence.
      - type: completion
        difficulty: easy
        prompt: Hij ___ de deur dicht. (dichtdoen, present tense)
        answers: [doet]
        mistake: dichtdoet
        hint: The prefix is already at the end. Conjugate what is left.
      - type: reordering
        difficulty: easy
        prompt: 'mee / ik / een boek / neem (start with: Ik)'
        answers: ["Ik neem een boek mee."]
        mistake: Ik neem mee een boek.
        hint: The two parts of meenemen stand far apart.
      - type: correction
        difficulty: easy
        prompt: Ik opbel mijn moeder.
        answers: ["Ik bel mijn moeder op."]
        hint: Opbellen cannot stay in one piece here.
      - type: correction
        difficulty: medium
        prompt: Wij uitnodigen onze buren.
        answers: ["(Wij|We) (nodigen|nodigden) onze buren uit.", "(Wij|We) (gaan|willen|zullen) onze buren uitnodigen."]
      - type: translation
        difficulty: medium
        prompt:
          en: I tidy my room. (opruimen, kamer)
        answers: ["Ik ruim mijn kamer op."]
        mistake: Ik opruim mijn kamer.
      - type: completion
        difficulty: medium
        prompt: Ik wil vanavond de keuken ___. (schoonmaken)
        answers: [schoonmaken]
        mistake: maken schoon
      - type: reordering
        difficulty: medium
        prompt: 'af / de borden / mijn broer / wast (start with: Mijn broer)'
        answers: ["Mijn broer wast de borden af."]
        mistake: Mijn broer af wast de borden.
      - type: completion
        difficulty: hard
        prompt: De conducteur zegt dat de trein met tien minuten vertraging ___. (aankomen, present tense)
        answers: [aankomt]
        mistake: komt aan
      - type: completion
        difficulty: hard
        prompt: Hebt u het aanvraagformulier al volledig ___? (invullen)
        answers: [ingevuld]
        mistake: geïnvuld
      - type: correction
        difficulty: hard
        prompt: De tandarts heeft mijn afspraak op het laatste moment geafzegd.
        answers: ["De tandarts heeft (mijn afspraak op het laatste moment|op het laatste moment mijn afspraak) (afgezegd|geannuleerd).", "De tandarts heeft mijn afspraak afgezegd op het laatste moment."]
      - type: translation
        difficulty: hard
        prompt:
          en: The teacher explains the difficult assignment. (de docent, uitleggen, de moeilijke opdracht)
        answers: ["De (docent|docente) legt de moeilijke opdracht uit."]
        mistake: De docent uitlegt de moeilijke opdracht.
  - id: modal_verbs
    name: Modal verbs
    level: A2
    severity: moderate
    why: 'Kunnen, moeten, mogen, willen and zullen send the other verb to the end, as an infinitive without te: Ik wil koffie drinken. The hij-forms are kan, moet, mag, wil and zal. For "need not", use hoeven with niet or geen and te.'
    use: Say what you can, must, may or want to do.
    application:
      prompt: Say one thing you must do tomorrow, one you want to do, and one you cannot do.
      model: Morgen moet ik boodschappen doen. Ik wil ook een film kijken. Ik kan niet naar het strand gaan.
    exercises:
      - type: completion
        difficulty: easy
        prompt: Ik ___ goed zwemmen. (kunnen, present tense)
        answers: [kan]
        mistake: kun
        hint: The vowel changes in the ik-form.
      - type: completion
        difficulty: easy
        prompt: Hij moet vandaag ___. (werken)
        answers: [werken, gaan werken]
        mistake: werkt
        hint: Only the first verb is conjugated.
      - type: reordering
        difficulty: easy
        prompt: 'drinken / ik / thee / wil (start with: Ik)'
        answers: ["Ik wil thee drinken."]
        mistake: Ik wil drinken thee.
        hint: The two verbs do not stay together.
      - type: correction
        difficulty: easy
        prompt: Ik wil te slapen.
        answers: ["Ik wil (|gaan) slapen.", "Ik probeer te slapen."]
        hint: There is one word too many.
      - type: completion
        difficulty: medium
        prompt: Mijn zoon ___ later piloot worden. (willen, present tense)
        answers: [wil]
        mistake: wilt
      - type: correction
        difficulty: medium
        prompt: Wij moeten kopen een nieuwe koelkast.
        answers: ["(Wij|We) moeten een nieuwe koelkast kopen."]
      - type: translation
        difficulty: medium
        prompt:
          en: May I open the window? (mogen, het raam, openen)
        answers: ["Mag ik het raam (openen|opendoen|openmaken|openzetten)?"]
        mistake: Mag ik openen het raam?
      - type: reordering
        difficulty: medium
        prompt: 'helpen / je / kun / mij (start with: Kun)'
        answers: ["Kun je mij helpen?"]
        mistake: Kun je helpen mij?
      - type: completion
        difficulty: hard
        prompt: De toegang is gratis, dus u ___ geen kaartje te kopen. (moeten or hoeven, present tense)
        answers: [hoeft]
        mistake: moet
      - type: correction
        difficulty: hard
        prompt: Bezoekers van het museum mogen hun rugzak niet te meenemen.
        answers: ["Bezoekers van het museum mogen hun rugzak niet meenemen.", "Bezoekers van het museum hoeven hun rugzak niet mee te nemen."]
      - type: reordering
        difficulty: hard
        prompt: 'laten / de huurder / repareren / moet / de lekkende kraan (start with: De huurder)'
        answers: ["De huurder moet de lekkende kraan laten repareren."]
        mistake: De huurder moet laten repareren de lekkende kraan.
      - type: translation
        difficulty: hard
        prompt:
          en: You do not have to pay the bill. (informal, one person; hoeven, de rekening, betalen)
        answers: ["(Je|Jij) hoeft (de rekening niet|niet de rekening) te betalen.", "De rekening hoef (je|jij) niet te betalen."]
        mistake: Je hoeft de rekening niet betalen.
  - id: perfect_tense
    name: The perfect with hebben and zijn
    level: A2
    severity: moderate
    why: The perfect is hebben or zijn with a past participle at the end. Use zijn for a change of place or state (gaan, komen, worden), and for blijven and zijn. Regular participles are ge + stem + t after the sounds t, k, f, s, ch and p, and otherwise + d. Verbs in be-, ver- and ont- take no ge.
    use: Tell what you did or what has happened.
    application:
      prompt: Say where you went last weekend and two things you did there.
      model: Ik ben naar Leiden gegaan. Ik heb een museum bezocht en ik heb een boek gekocht.
    exercises:
      - type: completion
        difficulty: easy
        prompt: Ik ___ een pizza gegeten. (heb or ben)
        answers: [heb]
        mistake: ben
        hint: Eating is not a change of place or state.
      - type: completion
        difficulty: easy
        prompt: Zij ___ naar huis gegaan. (heeft or is)
        answers: [is]
        mistake: heeft
        hint: Gaan means a change of place.
      - type: completion
        difficulty: easy
        prompt: Wij hebben hard ___. (werken)
        answers: [gewerkt]
        mistake: gewerkd
        hint: The stem ends in k. Which last letter goes with that sound?
      - type: reordering
        difficulty: easy
        prompt: 'gekocht / ik / brood / heb (start with: Ik)'
        answers: ["Ik heb brood gekocht."]
        mistake: Ik heb gekocht brood.
        hint: The two verbs do not stay together.
      - type: correction
        difficulty: medium
        prompt: Wij hebben gisteren thuisgebleven.
        answers: ["(Wij|We) zijn gisteren (thuisgebleven|thuis gebleven).", "Gisteren zijn (wij|we) (thuisgebleven|thuis gebleven).", "(Wij|We) bleven gisteren thuis."]
      - type: completion
        difficulty: medium
        prompt: Hij heeft drie jaar in Leuven ___. (wonen)
        answers: [gewoond]
        mistake: gewoont
      - type: translation
        difficulty: medium
        prompt:
          en: I have written a letter. (schrijven, een brief)
        answers: ["Ik heb een brief geschreven."]
        mistake: Ik heb een brief geschrijfd.
      - type: correction
        difficulty: medium
        prompt: Ik heb de rekening al gebetaald.
        answers: ["Ik heb (de rekening al|al de rekening) betaald."]
      - type: completion
        difficulty: hard
        prompt: Ondanks de harde tegenwind ___ we in twee uur van Delft naar Gouda gefietst. (hebben or zijn)
        answers: [zijn]
        mistake: hebben
      - type: completion
        difficulty: hard
        prompt: Onze vroegere buren zijn vorig najaar naar Maastricht ___. (verhuizen)
        answers: [verhuisd]
        mistake: verhuist
      - type: reordering
        difficulty: hard
        prompt: 'gestolen / een zakkenroller / mijn portemonnee / heeft (start with: Een zakkenroller)'
        answers: ["Een zakkenroller heeft mijn portemonnee gestolen."]
        mistake: Een zakkenroller heeft gestolen mijn portemonnee.
      - type: translation
        difficulty: hard
        prompt:
          en: The performance has begun and the audience has become quiet. (de voorstelling, beginnen, het publiek, stil, worden)
        answers: ["De voorstelling is begonnen en het publiek (is|) (stil geworden|stilgeworden)."]
        mistake: De voorstelling heeft begonnen en het publiek heeft stil geworden.
  - id: comparatives
    name: Comparing things
    level: A2
    severity: moderate
    why: 'Add -er to compare (-der after r) and -st for the top degree, even to long adjectives. "Than" is dan, and "as ... as" is even ... als or net zo ... als. Irregular: goed, beter, best; veel, meer, meest; weinig, minder, minst; graag, liever, liefst.'
    use: Compare two people, places or things.
    application:
      prompt: Compare travelling by bicycle and by train in two or three sentences.
      model: De trein is sneller dan de fiets. De fiets is goedkoper en gezonder. Ik ga liever met de fiets.
    exercises:
      - type: completion
        difficulty: easy
        prompt: Een kat is ___ dan een paard. (klein)
        answers: [kleiner]
        mistake: meer klein
        hint: Add an ending, as English does with "small".
      - type: completion
        difficulty: easy
        prompt: Tom is even oud ___ Lisa. (als or dan)
        answers: [als]
        mistake: dan
        hint: 'They are the same age: there is no difference.'
      - type: correction
        difficulty: easy
        prompt: Ik ben meer oud dan jij.
        answers: ["Ik ben ouder dan jij (|bent)."]
        hint: Dutch uses one word here instead of two.
      - type: reordering
        difficulty: easy
        prompt: 'dan / de trein / sneller / de bus / is (start with: De trein)'
        answers: ["De trein is sneller dan de bus."]
        mistake: De trein is dan sneller de bus.
        hint: The order is the same as in English.
      - type: completion
        difficulty: medium
        prompt: Een taxi is ___ dan de tram. (duur)
        answers: [duurder]
        mistake: durer
      - type: correction
        difficulty: medium
        prompt: Mijn zus zingt goeder dan ik.
        answers: ["Mijn zus zingt (beter|mooier) dan ik."]
      - type: translation
        difficulty: medium
        prompt:
          en: Amsterdam is bigger than Leiden. (groot)
        answers: ["Amsterdam is groter dan Leiden."]
        mistake: Amsterdam is grooter dan Leiden.
      - type: completion
        difficulty: medium
        prompt: Ik drink ___ thee dan koffie. (graag)
        answers: [liever]
        mistake: meer graag
      - type: completion
        difficulty: hard
        prompt: De Domtoren in Utrecht is de ___ kerktoren van Nederland. (hoog, superlative)
        answers: [hoogste]
        mistake: hoogst
      - type: correction
        difficulty: hard
        prompt: Een tweedehands fiets is vaak net zo betrouwbaar dan een nieuwe.
        answers: ["Een (tweedehands fiets|tweedehandsfiets) is vaak (net zo|even) betrouwbaar als een nieuwe.", "Een (tweedehands fiets|tweedehandsfiets) is vaak betrouwbaarder dan een nieuwe."]
      - type: reordering
        difficulty: hard
        prompt: 'verwacht / ingewikkelder / het examen / dan ik / was veel / had (start with: Het examen)'
        answers: ["Het examen was veel ingewikkelder dan ik (had verwacht|verwacht had)."]
        mistake: Het examen ingewikkelder was veel dan ik had verwacht.
      - type: translation
        difficulty: hard
        prompt:
          en: The cheapest room is quieter than the most expensive room. (goedkoop, de kamer, rustig, duur)
        answers: ["De goedkoopste kamer is rustiger dan de duurste (kamer|)."]
        mistake: De goedkoopste kamer is meer rustig dan de duurst kamer.
