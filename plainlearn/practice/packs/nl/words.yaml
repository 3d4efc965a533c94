language: nl
origin: model-written
greetings:
  morning: Goedemorgen
  afternoon: Goedemiddag
  evening: Goedenavond
  goodbye: Tot morgen
words:
  - word: fiets
    level: A1
    phonetic: /fits/
    meaning:
      en: bicycle
    example: Mijn fiets heeft een lekke band.
    synonyms: [rijwiel]
    associations: [zadel, trappen]
  - word: huis
    level: A1
    phonetic: /ɦœys/
    meaning:
      en: house
    example: Ons huis heeft een rode deur.
    synonyms: [woning]
    associations: [dak, voordeur]
  - word: mooi
    level: A1
    phonetic: /moːi/
    meaning:
      en: beautiful
    example: Wat een mooi schilderij!
    synonyms: [fraai, prachtig]
    associations: [schoonheid, uitzicht]
  - word: snel
    level: A1
    phonetic: /snɛl/
    meaning:
      en: fast
    example: Een haas kan heel snel rennen.
    synonyms: [vlug, rap]
    associations: [haast, tempo]
  - word: beginnen
    level: A1
    phonetic: /bəˈɣɪnə(n)/
    meaning:
      en: to start
    example: De lessen beginnen om negen uur.
    synonyms: [starten, aanvangen]
    associations: [eerste, opening]
  - word: praten
    level: A1
    phonetic: /ˈpraːtə(n)/
    meaning:
      en: to talk
    example: Wij praten over het weer.
    synonyms: [spreken]
    associations: [mond, kletsen]
  - word: blij
    level: A1
    phonetic: /blɛi/
    meaning:
      en: glad, happy
    example: Ik ben blij met mijn cadeau.
    synonyms: [verheugd, vrolijk]
    associations: [lachen, juichen]
  - word: dokter
    level: A1
    phonetic: /ˈdɔktər/
    meaning:
      en: doctor
    example: Ik ben ziek en ga naar de dokter.
    synonyms: [arts]
    associations: [patiënt, medicijn]
  - word: brood
    level: A1
    phonetic: /broːt/
    meaning:
      en: bread
    example: Ik koop een bruin brood.
    synonyms: []
    associations: [bakker, korst]
  - word: kaas
    level: A1
    phonetic: /kaːs/
    meaning:
      en: cheese
    example: Wil je kaas op je boterham?
    synonyms: []
    associations: [Gouda, zuivel]
  - word: trein
    level: A1
    phonetic: /trɛin/
    meaning:
      en: train
    example: De trein naar Gent vertrekt om tien uur.
    synonyms: []
    associations: [perron, conducteur]
  - word: regen
    level: A1
    phonetic: /ˈreːɣə(n)/
    meaning:
      en: rain
    example: Mijn jas is nat van de regen.
    synonyms: []
    associations: [paraplu, wolk]
  - word: slapen
    level: A1
    phonetic: /ˈslaːpə(n)/
    meaning:
      en: to sleep
    example: De kinderen slapen tot zeven uur.
    synonyms: []
    associations: [bed, dromen]
  - word: boek
    level: A1
    phonetic: /buk/
    meaning:
      en: book
    example: Ik lees een spannend boek.
    synonyms: []
    associations: [bladzijde, bibliotheek]
  - word: hond
    level: A1
    phonetic: /ɦɔnt/
    meaning:
      en: dog
    example: De hond rent achter de bal aan.
    synonyms: []
    associations: [blaffen, puppy]
  - word: koud
    level: A1
    phonetic: /kɑut/
    meaning:
      en: cold
    example: In januari is het vaak koud.
    synonyms: []
    associations: [winter, ijs]
  - word: baan
    level: A2
    phonetic: /baːn/
    meaning:
      en: job
    example: Zij heeft een nieuwe baan bij een bank.
    synonyms: [betrekking]
    associations: [sollicitatie, werkgever]
  - word: cadeau
    level: A2
    phonetic: /kaːˈdoː/
    meaning:
      en: gift
    example: Ik geef mijn moeder een cadeau.
    synonyms: [geschenk]
    associations: [inpakken, verjaardag]
  - word: boos
    level: A2
    phonetic: /boːs/
    meaning:
      en: angry
    example: Hij is boos omdat ik zijn bril kapot heb gemaakt.
    synonyms: [kwaad]
    associations: [ruzie, schreeuwen]
  - word: makkelijk
    level: A2
    phonetic: /ˈmɑkələk/
    meaning:
      en: easy
    example: De toets was makkelijk, dus ik was vroeg klaar.
    synonyms: [eenvoudig, simpel]
    associations: [moeiteloos, kinderspel]
  - word: repareren
    level: A2
    phonetic: /reːpaːˈreːrə(n)/
    meaning:
      en: to mend, to fix
    example: Kunt u mijn wasmachine repareren?
    synonyms: [herstellen]
    associations: [monteur, gereedschap]
  - word: misschien
    level: A2
    phonetic: /mɪˈsxin/
    meaning:
      en: perhaps
    example: Ik weet het nog niet, misschien kom ik morgen.
    synonyms: [wellicht, mogelijk]
    associations: [gokken, kans]
  - word: vaak
    level: A2
    phonetic: /vaːk/
    meaning:
      en: often
    example: Wij eten vaak vis, wel vier keer per week.
    synonyms: [dikwijls]
    associations: [regelmaat, frequentie]
  - word: goedkoop
    level: A2
    phonetic: /ɣutˈkoːp/
    meaning:
      en: cheap
    example: Deze jas kost maar tien euro, dat is goedkoop.
    synonyms: [voordelig]
    associations: [korting, aanbieding]
  - word: afspraak
    level: A2
    phonetic: /ˈɑfspraːk/
    meaning:
      en: appointment
    example: Ik heb om drie uur een afspraak bij de kapper.
    synonyms: []
    associations: [kapper, reserveren]
  - word: verhuizen
    level: A2
    phonetic: /vərˈɦœyzə(n)/
    meaning:
      en: to move to a new home
    example: Wij verhuizen in mei van Delft naar Breda.
    synonyms: []
    associations: [dozen, adreswijziging]
  - word: sleutel
    level: A2
    phonetic: /ˈsløːtəl/
    meaning:
      en: key
    example: De deur is dicht en ik ben mijn sleutel kwijt.
    synonyms: []
    associations: [slot, kluis]
  - word: strand
    level: A2
    phonetic: /strɑnt/
    meaning:
      en: beach
    example: We zoeken schelpen op het strand.
    synonyms: []
    associations: [zand, schelpen]
  - word: koken
    level: A2
    phonetic: /ˈkoːkə(n)/
    meaning:
      en: to cook
    example: Vanavond ga ik soep koken.
    synonyms: []
    associations: [pan, fornuis]
  - word: sparen
    level: A2
    phonetic: /ˈspaːrə(n)/
    meaning:
      en: to save money
    example: Wij sparen elke maand honderd euro voor een reis.
    synonyms: []
    associations: [rente, bankrekening]
  - word: vergeten
    level: A2
    phonetic: /vərˈɣeːtə(n)/
    meaning:
      en: to forget
    example: Ik ben mijn wachtwoord vergeten.
    synonyms: []
    associations: [geheugen, verstrooid]
  - word: gezellig
    level: A2
    phonetic: /ɣəˈzɛləx/
    meaning:
      en: cosy, sociable
    example: Het was heel gezellig op je feestje.
    synonyms: [knus]
    associations: [sfeer, kaarsjes]
  - word: mening
    level: B1
    phonetic: /ˈmeːnɪŋ/
    meaning:
      en: opinion
    example: Wat is jouw mening over dit plan?
    synonyms: [opinie, standpunt]
    associations: [overtuigen, argument]
  - word: gevolg
    level: B1
    phonetic: /ɣəˈvɔlx/
    meaning:
      en: consequence
    example: De file was het gevolg van een ongeluk.
    synonyms: [consequentie]
    associations: [oorzaak, daardoor]
  - word: toenemen
    level: B1
    phonetic: /ˈtuneːmə(n)/
    meaning:
      en: to increase
    example: Het aantal inwoners zal de komende jaren toenemen.
    synonyms: [stijgen, groeien]
    associations: [grafiek, percentage]
  - word: noodzakelijk
    level: B1
    phonetic: /noːtˈsaːkələk/
    meaning:
      en: necessary
    example: Voor deze reis is een visum noodzakelijk.
    synonyms: [nodig, vereist]
    associations: [moeten, voorwaarde]
  - word: plotseling
    level: B1
    phonetic: /ˈplɔtsəlɪŋ/
    meaning:
      en: suddenly
    example: Midden in de film ging plotseling het licht uit.
    synonyms: [opeens, ineens]
    associations: [schrikken, onverwacht]
  - word: vergadering
    level: B1
    phonetic: /vərˈɣaːdərɪŋ/
    meaning:
      en: a meeting at work
    example: Het team bespreekt de plannen tijdens de vergadering.
    synonyms: [bespreking, overleg]
    associations: [notulen, voorzitter]
  - word: afval
    level: B1
    phonetic: /ˈɑfɑl/
    meaning:
      en: rubbish, waste
    example: Gooi je afval niet op straat.
    synonyms: [vuilnis]
    associations: [container, recyclen]
  - word: toestemming
    level: B1
    phonetic: /ˈtustɛmɪŋ/
    meaning:
      en: permission
    example: Voor het schoolreisje vragen we toestemming aan de ouders.
    synonyms: [permissie, goedkeuring]
    associations: [mogen, vergunning]
  - word: twijfelen
    level: B1
    phonetic: /ˈtʋɛifələ(n)/
    meaning:
      en: to doubt, to be undecided
    example: We twijfelen nog tussen Spanje en Italië.
    synonyms: [aarzelen]
    associations: [dilemma, besluiteloos]
  - word: dijk
    level: B1
    phonetic: /dɛik/
    meaning:
      en: an embankment that holds back water
    example: De dijk beschermt het dorp tegen de rivier.
    synonyms: []
    associations: [polder, waterschap]
  - word: belasting
    level: B1
    phonetic: /bəˈlɑstɪŋ/
    meaning:
      en: tax
    example: Over je inkomen betaal je belasting aan de staat.
    synonyms: []
    associations: [btw, aangifte]
  - word: vrijwilliger
    level: B1
    phonetic: /vrɛiˈʋɪləɣər/
    meaning:
      en: volunteer
    example: Als vrijwilliger helpt hij gratis in het buurthuis.
    synonyms: []
    associations: [onbetaald, liefdadigheid]
  - word: opleiding
    level: B1
    phonetic: /ˈɔplɛidɪŋ/
    meaning:
      en: course of education or training
    example: Ze volgt een opleiding tot verpleegkundige.
    synonyms: [studie, scholing]
    associations: [diploma, examen]
  - word: verkiezing
    level: B1
    phonetic: /vərˈkizɪŋ/
    meaning:
      en: election
    example: De partij won de verkiezing met een klein verschil.
    synonyms: []
    associations: [stembus, kandidaat]
  - word: trots
    level: B1
    phonetic: /trɔts/
    meaning:
      en: proud
    example: De ouders zijn trots op hun dochter.
    synonyms: [fier]
    associations: [prestatie, medaille]
  - word: opvoeden
    level: B1
    phonetic: /ˈɔpfudə(n)/
    meaning:
      en: to bring up a child
    example: Zij willen hun kinderen tweetalig opvoeden.
    synonyms: [grootbrengen]
    associations: [ouderschap, manieren]
