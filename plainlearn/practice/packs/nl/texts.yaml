language: nl
origin: model-written
texts:
  - id: bakfiets
    level: A1
    title: Met de bakfiets
    text: |
      Lotte woont in Utrecht. Ze heeft geen auto, maar een bakfiets. Dat is een fiets met een grote bak. Om acht uur brengt ze haar twee kinderen naar school. De hond gaat ook mee. Regent het? Dan zitten de kinderen onder een dakje. Zij blijven droog, maar Lotte wordt nat!
    questions:
      - prompt: Waar woont Lotte?
        choices: [In Gent, In Utrecht, In Leiden]
        answer: In Utrecht
        why: 'The text says: "Lotte woont in Utrecht."'
      - prompt: Hoeveel kinderen heeft Lotte?
        choices: [Vier, Drie, Twee]
        answer: Twee
        why: 'The text says: "haar twee kinderen"'
      - prompt: Wie wordt nat in de regen?
        choices: [Lotte, De kinderen, Niemand]
        answer: Lotte
        why: 'The text says: "Zij blijven droog, maar Lotte wordt nat!"'
    statements:
      - statement: Lotte heeft een auto.
        answer: false
        why: 'The text says: "Ze heeft geen auto"'
      - statement: De hond gaat mee.
        answer: true
        why: 'The text says: "De hond gaat ook mee."'
      - statement: Lotte brengt de kinderen om negen uur naar school.
        answer: false
        why: 'The text says: "Om acht uur"'
    cloze: Lotte [woont] in Utrecht. Ze heeft een [bakfiets]. Om [acht] uur gaan de kinderen naar [school].
    summary:
      checklist:
        - point: How Lotte travels
          look_for: [bakfiets, fiets, fietst]
        - point: Where she takes the children
          look_for: [school]
        - point: What happens in the rain
          look_for: [nat, droog, dakje]
      model: Lotte brengt haar kinderen met de bakfiets naar school. In de regen wordt alleen Lotte nat.
  - id: hagelslag
    level: A1
    title: Chocola op brood
    text: |
      Sam komt uit Canada. Hij is een week bij zijn vriend Joost in Zwolle. Bij het ontbijt ziet hij een geel pak. "Dat is hagelslag", zegt Joost. "Het is chocola voor op brood. Je doet eerst boter op je brood." Sam vindt het raar, maar ook lekker. Hij koopt vijf pakken voor zijn familie.
    questions:
      - prompt: Wat is hagelslag?
        choices: [Kaas, Een soort thee, Chocola voor op brood]
        answer: Chocola voor op brood
        why: 'The text says: "Het is chocola voor op brood."'
      - prompt: Wat doe je eerst op het brood?
        choices: [Boter, Jam, Suiker]
        answer: Boter
        why: 'The text says: "Je doet eerst boter op je brood."'
      - prompt: Voor wie koopt Sam hagelslag?
        choices: [Voor Joost, Voor zijn familie, Voor zijn leraar]
        answer: Voor zijn familie
        why: 'The text says: "Hij koopt vijf pakken voor zijn familie."'
    statements:
      - statement: Sam komt uit Canada.
        answer: true
        why: 'The text says: "Sam komt uit Canada."'
      - statement: Sam is een maand in Zwolle.
        answer: false
        why: 'The text says: "Hij is een week bij zijn vriend Joost"'
      - statement: Sam vindt hagelslag lekker.
        answer: true
        why: 'The text says: "Sam vindt het raar, maar ook lekker."'
    cloze: Sam [komt] uit Canada. Hij eet hagelslag op zijn [brood]. Dat vindt hij [lekker]. Hij koopt [vijf] pakken.
    summary:
      checklist:
        - point: What Sam tries
          look_for: [hagelslag, chocola, chocolade]
        - point: What he thinks of it
          look_for: [lekker, raar]
        - point: What he buys
          look_for: [koopt, pakken, vijf]
      model: Sam eet bij Joost brood met hagelslag. Hij vindt het lekker en koopt vijf pakken.
  - id: frituur
    level: A1
    title: Vrijdag is frietdag
    text: |
      Op vrijdag kookt de familie Aerts uit Mechelen niet. Vader en Lien lopen dan naar de frituur. Daar kopen ze friet voor vier personen. Lien wil mayonaise, maar haar broer eet friet met ketchup. Het is druk en ze wachten tien minuten. Thuis is het pak al open. Lien heeft altijd honger!
    questions:
      - prompt: Wanneer eet de familie friet?
        choices: [Op vrijdag, Op zondag, Op maandag]
        answer: Op vrijdag
        why: 'The text says: "Op vrijdag kookt de familie Aerts uit Mechelen niet."'
      - prompt: Wat wil Lien bij haar friet?
        choices: [Ketchup, Kaas, Mayonaise]
        answer: Mayonaise
        why: 'The text says: "Lien wil mayonaise"'
      - prompt: Hoelang wachten ze?
        choices: [Vier minuten, Tien minuten, Een uur]
        answer: Tien minuten
        why: 'The text says: "ze wachten tien minuten"'
    statements:
      - statement: Vader en Lien gaan met de auto.
        answer: false
        why: 'The text says: "Vader en Lien lopen dan naar de frituur."'
      - statement: Lien heeft een broer.
        answer: true
        why: 'The text says: "haar broer eet friet met ketchup"'
      - statement: Er zijn veel mensen in de frituur.
        answer: true
        why: 'The text says: "Het is druk"'
    cloze: Op [vrijdag] eet de familie friet. Vader en Lien [lopen] naar de frituur. Daar wachten ze tien [minuten]. Lien eet haar friet met [mayonaise].
    summary:
      checklist:
        - point: Which day it is
          look_for: [vrijdag]
        - point: What the family eats
          look_for: [friet, frieten, frietjes, patat]
        - point: Who fetches it
          look_for: [vader, Lien, papa]
      model: Op vrijdag eet de familie Aerts friet. Vader en Lien halen de friet bij de frituur.
  - id: woonboot
    level: A1
    title: Een huis op het water
    text: |
      Kees is zeventig jaar. Hij woont op een boot in Amsterdam. De boot heeft twee kamers en een kleine keuken. Kees heeft geen tuin, maar op het dak staan veel bloemen. Elke ochtend komen er drie eenden bij zijn raam. "Dat zijn mijn buren", zegt Kees. "Ze praten veel, maar ze zijn heel aardig."
    questions:
      - prompt: Waar woont Kees?
        choices: [In een flat, Op een boot, Op een boerderij]
        answer: Op een boot
        why: 'The text says: "Hij woont op een boot in Amsterdam."'
      - prompt: Waar staan de bloemen?
        choices: [Op het dak, In de tuin, In de keuken]
        answer: Op het dak
        why: 'The text says: "op het dak staan veel bloemen"'
      - prompt: Wie zijn de buren van Kees?
        choices: [Twee katten, Drie studenten, Drie eenden]
        answer: Drie eenden
        why: 'The text says: "Elke ochtend komen er drie eenden bij zijn raam."'
    statements:
      - statement: De keuken is groot.
        answer: false
        why: 'The text says: "een kleine keuken"'
      - statement: Kees heeft een tuin.
        answer: false
        why: 'The text says: "Kees heeft geen tuin"'
      - statement: Kees vindt zijn buren aardig.
        answer: true
        why: 'The text says: "ze zijn heel aardig"'
    cloze: Kees is zeventig [jaar]. Hij woont op een [boot]. Op het dak [staan] bloemen. Elke ochtend ziet hij drie [eenden].
    summary:
      checklist:
        - point: Where Kees lives
          look_for: [boot, woonboot, water]
        - point: Something about his home
          look_for: [kamers, keuken, bloemen, dak, tuin]
        - point: Who visits him
          look_for: [eenden, eendjes, buren]
      model: Kees woont op een boot met bloemen op het dak. Elke ochtend komen er drie eenden.
  - id: verjaardag
    level: A1
    title: Iedereen gefeliciteerd!
    text: |
      Vandaag is Bram jarig. Hij is nu dertig. Zijn vriendin Maya komt uit India. Zij is voor het eerst op een Nederlandse verjaardag. De gasten zitten in een kring en eten appeltaart. Ze zeggen "gefeliciteerd" tegen Bram, maar ook tegen zijn moeder en tegen Maya. "Maar ik ben niet jarig!" zegt Maya. Bram lacht. "Dat is hier normaal."
    questions:
      - prompt: Wie is jarig?
        choices: [Maya, De moeder van Bram, Bram]
        answer: Bram
        why: 'The text says: "Vandaag is Bram jarig."'
      - prompt: Wat eten de gasten?
        choices: [Soep, Appeltaart, Pannenkoeken]
        answer: Appeltaart
        why: 'The text says: "De gasten zitten in een kring en eten appeltaart."'
      - prompt: Wat zeggen de gasten tegen Maya?
        choices: [Gefeliciteerd, Welterusten, Tot morgen]
        answer: Gefeliciteerd
        why: 'The text says: "maar ook tegen zijn moeder en tegen Maya"'
    statements:
      - statement: Bram is dertig jaar.
        answer: true
        why: 'The text says: "Hij is nu dertig."'
      - statement: Maya komt uit Nederland.
        answer: false
        why: 'The text says: "Zijn vriendin Maya komt uit India."'
      - statement: De gasten zitten in een kring.
        answer: true
        why: 'The text says: "De gasten zitten in een kring"'
    cloze: Bram is vandaag [jarig]. De gasten [zitten] in een kring. Ze eten [appeltaart]. Ze zeggen ook "gefeliciteerd" [tegen] Maya.
    summary:
      checklist:
        - point: What the occasion is
          look_for: [jarig, verjaardag, feest, dertig]
        - point: What the guests do
          look_for: [kring, appeltaart, taart, eten, zitten]
        - point: What surprises Maya
          look_for: [gefeliciteerd, feliciteren, feliciteert]
      model: Bram is jarig. De gasten eten taart en zeggen ook tegen Maya "gefeliciteerd".
  - id: koningsdag
    level: A2
    title: Een winkel op een kleedje
    text: |
      Op Koningsdag, eind april, dragen veel Nederlanders oranje kleren. In veel steden is er dan een vrijmarkt: iedereen mag op straat oude spullen verkopen.

      Fenna van tien heeft dit jaar voor het eerst meegedaan. Ze is om zes uur opgestaan, omdat ze een goede plek in het park wilde hebben. Op een kleedje heeft ze haar oude boeken en puzzels gelegd. Eerst kocht niemand iets. Toen heeft ze haar viool gepakt en een liedje gespeeld. Veel mensen zijn blijven staan. Om twaalf uur had ze alles verkocht en twintig euro verdiend. Maar haar kast is niet leger geworden: van het geld heeft ze bij andere kinderen nieuw speelgoed gekocht.
    questions:
      - prompt: Waarom is Fenna vroeg opgestaan?
        choices: [Ze moest naar school, Ze wilde een goede plek, Ze had vioolles]
        answer: Ze wilde een goede plek
        why: 'The text says: "omdat ze een goede plek in het park wilde hebben"'
      - prompt: Wat heeft Fenna verkocht?
        choices: [Boeken en puzzels, Oranje kleren, Haar viool]
        answer: Boeken en puzzels
        why: 'The text says: "Op een kleedje heeft ze haar oude boeken en puzzels gelegd."'
      - prompt: Wat heeft ze met het geld gedaan?
        choices: [Ze heeft het gespaard, Ze heeft taart gekocht, Ze heeft speelgoed gekocht]
        answer: Ze heeft speelgoed gekocht
        why: 'The text says: "van het geld heeft ze bij andere kinderen nieuw speelgoed gekocht"'
    statements:
      - statement: Fenna heeft al vaak op de vrijmarkt verkocht.
        answer: false
        why: 'The text says: "dit jaar voor het eerst meegedaan"'
      - statement: Fenna heeft muziek gemaakt.
        answer: true
        why: 'The text says: "Toen heeft ze haar viool gepakt en een liedje gespeeld."'
      - statement: Fenna heeft twaalf euro verdiend.
        answer: false
        why: 'The text says: "twintig euro verdiend"'
    cloze: Op Koningsdag is Fenna vroeg [opgestaan]. Ze wilde in het park oude spullen [verkopen]. Ze speelde een liedje op haar [viool]. Ze heeft [twintig] euro verdiend.
    summary:
      checklist:
        - point: What Fenna does on King's Day
          look_for: [verkoopt, verkopen, verkocht, vrijmarkt]
        - point: How she attracts people
          look_for: [viool, muziek, liedje]
        - point: What she does with the money
          look_for: [speelgoed, koopt, gekocht]
      model: Fenna heeft op de vrijmarkt boeken en puzzels verkocht. De mensen kwamen, omdat ze viool speelde. Van het geld heeft ze speelgoed gekocht.
  - id: kusttram
    level: A2
    title: Met de tram langs de zee
    text: |
      De Belgische kust is niet lang: minder dan zeventig kilometer. Langs bijna de hele kust rijdt een tram, van De Panne bij Frankrijk tot Knokke bij Nederland. De rit duurt meer dan twee uur.

      Vorige zomer heeft Amir de reis met zijn oma gemaakt. Ze hebben een dagkaart gekocht, omdat ze onderweg wilden uitstappen. In Oostende hebben ze garnalenkroketten gegeten. Daarna wilden ze naar het strand, maar het begon hard te regenen. Dus zijn ze weer ingestapt. Oma vond dat niet erg. "In de tram zit ik droog en ik krijg geen zand in mijn schoenen", zei ze. Volgend jaar willen ze de reis opnieuw maken, maar dan met een paraplu.
    questions:
      - prompt: Met wie heeft Amir gereisd?
        choices: [Met zijn zus, Met een vriend, Met zijn oma]
        answer: Met zijn oma
        why: 'The text says: "Vorige zomer heeft Amir de reis met zijn oma gemaakt."'
      - prompt: Waarom hebben ze een dagkaart gekocht?
        choices: [Ze wilden onderweg uitstappen, Ze wilden naar Frankrijk, Andere kaartjes waren op]
        answer: Ze wilden onderweg uitstappen
        why: 'The text says: "omdat ze onderweg wilden uitstappen"'
      - prompt: Waarom zijn ze niet naar het strand gegaan?
        choices: [Oma was moe, Het regende, Het was te druk]
        answer: Het regende
        why: 'The text says: "het begon hard te regenen"'
    statements:
      - statement: De hele rit duurt een uur.
        answer: false
        why: 'The text says: "De rit duurt meer dan twee uur."'
      - statement: Ze hebben in Oostende gegeten.
        answer: true
        why: 'The text says: "In Oostende hebben ze garnalenkroketten gegeten."'
      - statement: Ze willen de reis nog een keer maken.
        answer: true
        why: 'The text says: "Volgend jaar willen ze de reis opnieuw maken"'
    cloze: Amir is met de tram langs de [kust] gereisd. In Oostende heeft hij met zijn oma [gegeten]. Toen begon het te [regenen]. Volgend jaar nemen ze een [paraplu] mee.
    summary:
      checklist:
        - point: How they travelled
          look_for: [tram, kusttram]
        - point: What they did on the way
          look_for: [Oostende, gegeten, eten, aten, garnalenkroketten]
        - point: What changed their plan
          look_for: [regen, regende, regenen, regent, geregend]
      model: Amir en zijn oma zijn met de tram langs de kust gereisd. Ze hebben in Oostende gegeten. Door de regen zijn ze niet naar het strand gegaan.
  - id: wadlopen
    level: A2
    title: Lopen op de bodem van de zee
    text: |
      In het noorden van Nederland ligt de Waddenzee. Twee keer per dag is het water daar heel laag. Dan kun je over de bodem van de zee lopen. Dat heet wadlopen. Je gaat met een gids, omdat het water snel terug kan komen.

      Iris heeft het in juni geprobeerd. Met twaalf andere mensen is ze naar het eiland Ameland gelopen. De tocht was zwaarder dan ze dacht. Soms stond ze tot haar knieën in de modder en één keer is ze gevallen. Maar ze heeft ook een zeehond gezien! Na bijna vier uur kwam de groep op het eiland aan. Terug zijn ze met de boot gegaan. Haar schoenen heeft Iris weggegooid.
    questions:
      - prompt: Waarom ga je met een gids?
        choices: [De zeehonden zijn gevaarlijk, Het water kan snel terugkomen, Het is altijd donker]
        answer: Het water kan snel terugkomen
        why: 'The text says: "omdat het water snel terug kan komen"'
      - prompt: Welk dier heeft Iris gezien?
        choices: [Een walvis, Een schaap, Een zeehond]
        answer: Een zeehond
        why: 'The text says: "Maar ze heeft ook een zeehond gezien!"'
      - prompt: Hoe is de groep teruggegaan?
        choices: [Met de boot, Te voet, Met de bus]
        answer: Met de boot
        why: 'The text says: "Terug zijn ze met de boot gegaan."'
    statements:
      - statement: Het water is twee keer per dag laag.
        answer: true
        why: 'The text says: "Twee keer per dag is het water daar heel laag."'
      - statement: De tocht was makkelijker dan Iris dacht.
        answer: false
        why: 'The text says: "De tocht was zwaarder dan ze dacht."'
      - statement: Iris draagt dezelfde schoenen nog elke dag.
        answer: false
        why: 'The text says: "Haar schoenen heeft Iris weggegooid."'
    cloze: Bij [laag] water kun je wadlopen. Iris is met een [gids] naar Ameland gelopen. Ze stond tot haar [knieën] in de modder. De groep ging met de [boot] terug.
    summary:
      checklist:
        - point: What wadlopen is
          look_for: [bodem, zee, Waddenzee, laag]
        - point: Where Iris walked to
          look_for: [Ameland, eiland]
        - point: What the trip was like
          look_for: [zwaar, zwaarder, zware, modder, gevallen, zeehond, moeilijk]
      model: Bij wadlopen loop je over de bodem van de zee. Iris is naar Ameland gelopen. De tocht was zwaar, maar ze heeft een zeehond gezien.
  - id: tas-aan-de-vlag
    level: A2
    title: Een tas aan de vlag
    text: |
      In juni loopt Pablo door zijn nieuwe straat in Amersfoort. Bij drie huizen hangt de Nederlandse vlag buiten. Aan elke vlag hangt ook een schooltas. Pablo begrijpt er niets van. Heeft iemand die tassen op straat gevonden?

      Hij vraagt het aan zijn buurvrouw. Zij legt het uit: "Die kinderen zijn geslaagd voor hun eindexamen. Ze zijn klaar met de middelbare school en hebben hun tas niet meer nodig. Zo kan de hele buurt het goede nieuws zien."

      Pablo vindt het een leuke traditie. In november haalt hij zijn examen Nederlands. Hij heeft geen vlag, dus hangt hij zijn rugzak aan het balkon. Een uur later staat de buurvrouw met bloemen voor de deur.
    questions:
      - prompt: Wat betekent een tas aan de vlag?
        choices: [Iemand is verhuisd, Iemand heeft een tas gevonden, Iemand is geslaagd]
        answer: Iemand is geslaagd
        why: 'The text says: "Die kinderen zijn geslaagd voor hun eindexamen."'
      - prompt: Wie legt de traditie uit?
        choices: [De buurvrouw, Een leraar, Een kind]
        answer: De buurvrouw
        why: 'The text says: "Hij vraagt het aan zijn buurvrouw."'
      - prompt: Waar hangt Pablo zijn rugzak?
        choices: [Aan een vlag, Aan het balkon, Aan de deur]
        answer: Aan het balkon
        why: 'The text says: "dus hangt hij zijn rugzak aan het balkon"'
    statements:
      - statement: Pablo kent de traditie al.
        answer: false
        why: 'The text says: "Pablo begrijpt er niets van."'
      - statement: Pablo slaagt in november voor een examen.
        answer: true
        why: 'The text says: "In november haalt hij zijn examen Nederlands."'
      - statement: De buurvrouw brengt een taart.
        answer: false
        why: 'The text says: "staat de buurvrouw met bloemen voor de deur"'
    cloze: 'Pablo ziet een schooltas aan een [vlag]. Zijn buurvrouw [legt] de traditie uit: iemand is [geslaagd] voor het examen. Later krijgt Pablo zelf een bos [bloemen].'
    summary:
      checklist:
        - point: What Pablo sees
          look_for: [vlag, vlaggen, tas, tassen, schooltas, schooltassen]
        - point: What it means
          look_for: [geslaagd, examen, eindexamen, slagen]
        - point: What he does later
          look_for: [rugzak, balkon]
      model: Pablo ziet tassen aan vlaggen. Dat betekent dat iemand is geslaagd. Na zijn eigen examen hangt hij zijn rugzak aan het balkon.
  - id: repair-cafe
    level: A2
    title: Weggooien? Nee!
    text: |
      Elke eerste zaterdag van de maand is er een repaircafé in een buurthuis in Gent. Mensen nemen kapotte spullen mee, zoals lampen, broeken en speelgoed. Vrijwilligers helpen bij de reparatie. Dat is gratis; je betaalt alleen voor nieuwe onderdelen.

      Vandaag komt Nora met een oude radio. Ze wil geen nieuwe kopen, omdat deze radio van haar opa is geweest. Vrijwilliger Luc maakt hem open en ziet het probleem meteen: er zit een draadje los. Nora moet het zelf vastmaken en Luc zegt hoe het moet. Na twintig minuten horen ze muziek. Iedereen klapt. Nora is zo blij dat ze volgende maand terugkomt. Dan gaat ze koffie zetten voor de bezoekers.
    questions:
      - prompt: Waarvoor moet je in het repaircafé betalen?
        choices: [Voor nieuwe onderdelen, Voor de hulp, Voor de toegang]
        answer: Voor nieuwe onderdelen
        why: 'The text says: "je betaalt alleen voor nieuwe onderdelen"'
      - prompt: Waarom wil Nora geen nieuwe radio?
        choices: [Ze heeft geen geld, Ze houdt niet van muziek, Deze radio was van haar opa]
        answer: Deze radio was van haar opa
        why: 'The text says: "omdat deze radio van haar opa is geweest"'
      - prompt: Wat gaat Nora volgende maand doen?
        choices: [Lampen repareren, Koffie zetten, Haar radio verkopen]
        answer: Koffie zetten
        why: 'The text says: "Dan gaat ze koffie zetten voor de bezoekers."'
    statements:
      - statement: Het repaircafé is elke week open.
        answer: false
        why: 'The text says: "Elke eerste zaterdag van de maand"'
      - statement: Nora maakt het draadje zelf vast.
        answer: true
        why: 'The text says: "Nora moet het zelf vastmaken"'
      - statement: De radio doet het weer.
        answer: true
        why: 'The text says: "Na twintig minuten horen ze muziek."'
    cloze: In het repaircafé helpen [vrijwilligers] met [kapotte] spullen. Nora neemt de radio van haar [opa] mee. Er zit een draadje [los].
    summary:
      checklist:
        - point: What happens at the repair café
          look_for: [repareren, reparatie, kapotte, kapot, vrijwilligers, gerepareerd]
        - point: What Nora brings
          look_for: [radio]
        - point: How it ends
          look_for: [muziek, werkt, doet het, blij, gemaakt, koffie]
      model: In het repaircafé repareren vrijwilligers kapotte spullen. Nora komt met de radio van haar opa. Met hulp van Luc werkt de radio weer.
  - id: elfstedentocht
    level: B1
    title: Wachten op het ijs
    text: |
      Zodra het in Nederland een paar nachten flink vriest, stelt iedereen dezelfde vraag: komt er een Elfstedentocht? Deze schaatstocht van bijna tweehonderd kilometer gaat langs elf Friese steden, met start en finish in Leeuwarden. De eerste officiële tocht was in 1909. In de twintigste eeuw werd hij maar vijftien keer gehouden, want het ijs moet bijna overal ongeveer vijftien centimeter dik zijn om duizenden schaatsers te kunnen dragen.

      Sietske deed in 1997 mee. Ze vertrok in het donker en had urenlang tegenwind. Onderweg moest ze stempels verzamelen om te bewijzen dat ze de hele route had gereden. "Bij Dokkum wilde ik stoppen", vertelt ze. "Maar een onbekende man gaf me warme chocolademelk en riep dat ik er bijna was." Ze kwam twintig minuten voor middernacht aan, net op tijd. Daarvoor kreeg ze geen geld, maar een klein kruisje, dat nu boven haar bed hangt.

      Omdat de winters zachter worden, is de kans op een nieuwe tocht kleiner dan vroeger. Toch laat Sietske elk najaar haar schaatsen slijpen. "Mijn kleinzoon lacht erom", zegt ze. "Maar als het zover is, wil ik niet in de rij staan bij de schaatsenwinkel."
    questions:
      - prompt: Waarom is de tocht zo weinig gehouden?
        choices: [Er zijn te weinig deelnemers, Het ijs moet erg dik zijn, De organisatie is te duur, De route is te kort]
        answer: Het ijs moet erg dik zijn
        why: 'The text says: "het ijs moet bijna overal ongeveer vijftien centimeter dik zijn"'
      - prompt: Waarvoor waren de stempels nodig?
        choices: [Om drinken te krijgen, Om geld te winnen, Om te mogen starten, Als bewijs van de gereden route]
        answer: Als bewijs van de gereden route
        why: 'The text says: "om te bewijzen dat ze de hele route had gereden"'
      - prompt: Wat blijkt uit de laatste alinea?
        choices: [Sietske hoopt nog op een nieuwe tocht, Sietske is gestopt met schaatsen, Haar kleinzoon wil meedoen]
        answer: Sietske hoopt nog op een nieuwe tocht
        why: 'The text says: "Toch laat Sietske elk najaar haar schaatsen slijpen."'
    statements:
      - statement: De tocht begint en eindigt in dezelfde stad.
        answer: true
        why: 'The text says: "met start en finish in Leeuwarden"'
      - statement: Sietske gaf bij Dokkum op.
        answer: false
        why: 'The text says: "Ze kwam twintig minuten voor middernacht aan, net op tijd."'
      - statement: Sietske won een geldprijs.
        answer: false
        why: 'The text says: "Daarvoor kreeg ze geen geld, maar een klein kruisje"'
    cloze: De Elfstedentocht gaat alleen door als het ijs [dik] genoeg is. Sietske [verzamelde] onderweg stempels en kwam vlak voor [middernacht] aan. Als beloning kreeg ze een [kruisje]. Door de zachtere [winters] is de kans op een nieuwe tocht klein.
    summary:
      checklist:
        - point: What the Elfstedentocht is
          look_for: [schaatstocht, schaatsen, schaatsers, elf, Friesland, Friese]
        - point: How Sietske's tour went
          look_for: ["1997", middernacht, kruisje, op tijd, finish, tegenwind, haalde]
        - point: Why the tour is rare
          look_for: [ijs, winters, zachter, warmer, klimaat]
      model: De Elfstedentocht is een lange schaatstocht langs elf Friese steden. Sietske deed in 1997 mee en kwam net op tijd aan. Door de zachte winters is er zelden genoeg ijs, maar zij blijft hopen.
  - id: ruimte-voor-de-rivier
    level: B1
    title: Ruimte voor het water
    text: |
      Eeuwenlang hadden Nederlanders één belangrijk antwoord op hoog water: hogere dijken bouwen. Maar in 1995 stonden de rivieren zo hoog dat ongeveer een kwart miljoen mensen uit voorzorg hun huis moesten verlaten. De dijken hielden het, maar de schrik was groot. Daarna koos de overheid voor een extra oplossing: de rivieren moesten meer ruimte krijgen.

      Een bekend voorbeeld ligt bij Nijmegen, waar de Waal een scherpe, smalle bocht maakt. Bij het dorp Lent, aan de overkant van de stad, werd de dijk een paar honderd meter verplaatst. Er kwam een extra geul, waardoor het water sneller weg kan stromen. Tussen de rivier en die geul ontstond een eiland.

      Niet iedereen was blij met het plan. Tientallen huizen moesten verdwijnen, en sommige bewoners hadden er hun hele leven gewoond. Ook de ouders van Marleen moesten verhuizen. "Mijn vader wilde er jarenlang niet over praten", vertelt ze. "Hij miste vooral zijn perenbomen."

      Tegenwoordig komen er veel mensen naar het gebied om te wandelen of te roeien. Marleen gaat er soms met haar vader heen. Hij geeft toe dat het mooi is geworden, maar hij wijst altijd even aan waar zijn tuin lag.
    questions:
      - prompt: Wat gebeurde er in 1995?
        choices: [De dijken bij Nijmegen braken, Er ontstond een eiland, Veel mensen moesten hun huis verlaten]
        answer: Veel mensen moesten hun huis verlaten
        why: 'The text says: "ongeveer een kwart miljoen mensen uit voorzorg hun huis moesten verlaten"'
      - prompt: Wat is het doel van de extra geul?
        choices: [Het water kan sneller wegstromen, Er is meer plaats voor huizen, Boeren krijgen meer grond]
        answer: Het water kan sneller wegstromen
        why: 'The text says: "waardoor het water sneller weg kan stromen"'
      - prompt: Wat vindt de vader van Marleen nu van het gebied?
        choices: [Hij wil er nooit meer komen, "Hij vindt het mooi, maar denkt nog aan zijn tuin", Hij vindt het er te druk]
        answer: Hij vindt het mooi, maar denkt nog aan zijn tuin
        why: 'The text says: "Hij geeft toe dat het mooi is geworden, maar hij wijst altijd even aan waar zijn tuin lag."'
    statements:
      - statement: Bij Lent ligt de dijk nu op een andere plaats.
        answer: true
        why: 'The text says: "werd de dijk een paar honderd meter verplaatst"'
      - statement: Alle bewoners konden blijven.
        answer: false
        why: 'The text says: "Tientallen huizen moesten verdwijnen"'
      - statement: Het gebied wordt nu ook voor sport gebruikt.
        answer: true
        why: 'The text says: "om te wandelen of te roeien"'
    cloze: Na het hoge water van 1995 kregen de rivieren meer [ruimte]. Bij Lent werd de dijk [verplaatst] en ontstond er een [eiland]. Sommige bewoners moesten [verhuizen]. De vader van Marleen [miste] zijn perenbomen.
    summary:
      checklist:
        - point: The new approach to high water
          look_for: [ruimte]
        - point: What changed near Nijmegen
          look_for: [dijk, geul, eiland, verplaatst]
        - point: What it cost the residents
          look_for: [verhuizen, verhuisd, huizen, huis, verdwijnen, tuin]
      model: Na 1995 kregen de rivieren meer ruimte. Bij Nijmegen werd een dijk verplaatst en kwam er een extra geul. Het gebied is nu veiliger, maar sommige bewoners moesten verhuizen.
  - id: baarle
    level: B1
    title: Een grens door de woonkamer
    text: |
      Wie door Baarle wandelt, kan in een kwartier meerdere keren van land wisselen. Het dorp bestaat namelijk uit twee gemeenten: het Nederlandse Baarle-Nassau en het Belgische Baarle-Hertog. Stukjes België liggen er als puzzelstukjes in Nederland, en in sommige daarvan liggen weer stukjes Nederland. Die vreemde situatie ontstond in de middeleeuwen, toen twee heren de grond onder elkaar verdeelden.

      Witte kruisjes op de stoep laten zien waar de grens loopt. Soms gaat die dwars door een winkel of een woning. Om te bepalen bij welk land zo'n huis hoort, kijkt men naar de voordeur. Op veel bordjes met huisnummers staan de kleuren van de vlag, zodat bezoekers weten waar ze zijn.

      Wouter woont in zo'n huis. Hij kookt in Nederland en kijkt televisie in België. "Toeristen denken dat het heel ingewikkeld is, maar ik merk er weinig van", zegt hij. "Het enige wat me stoort, is dat ze door mijn raam fotograferen."

      Voor de twee burgemeesters is het lastiger. Als er een straat moet worden vernieuwd, hebben ze met de regels van twee landen te maken. Ze moeten dus vaak overleggen. Volgens Wouter is dat juist goed: "Ruzie maken heeft hier geen zin."
    questions:
      - prompt: Wanneer ontstond de vreemde grens?
        choices: [In de middeleeuwen, In de twintigste eeuw, Een paar jaar geleden]
        answer: In de middeleeuwen
        why: 'The text says: "Die vreemde situatie ontstond in de middeleeuwen"'
      - prompt: Wat bepaalt bij welk land een huis hoort?
        choices: [De keuken, De grootste kamer, De voordeur, Het paspoort van de bewoner]
        answer: De voordeur
        why: 'The text says: "kijkt men naar de voordeur"'
      - prompt: Wat vindt Wouter vervelend?
        choices: [De dubbele regels, Toeristen die door zijn raam fotograferen, De kruisjes op de stoep]
        answer: Toeristen die door zijn raam fotograferen
        why: 'The text says: "Het enige wat me stoort, is dat ze door mijn raam fotograferen."'
    statements:
      - statement: Je kunt op straat zien waar de grens loopt.
        answer: true
        why: 'The text says: "Witte kruisjes op de stoep laten zien waar de grens loopt."'
      - statement: Wouter kookt in België.
        answer: false
        why: 'The text says: "Hij kookt in Nederland en kijkt televisie in België."'
      - statement: Baarle heeft één burgemeester.
        answer: false
        why: 'The text says: "Voor de twee burgemeesters is het lastiger."'
    cloze: Baarle [bestaat] uit twee gemeenten. De [grens] loopt soms dwars door een huis. De plaats van de [voordeur] bepaalt dan bij welk land het hoort. De twee [burgemeesters] moeten vaak met elkaar [overleggen].
    summary:
      checklist:
        - point: What is special about Baarle
          look_for: [grens, landen, België, Belgisch, Belgische, gemeenten]
        - point: How a house gets its country
          look_for: [voordeur, deur]
        - point: What it means for daily life or government
          look_for: [Wouter, toeristen, burgemeesters, overleggen, regels, samenwerken]
      model: Baarle ligt in Nederland en in België. De grens loopt soms door een huis, en dan bepaalt de voordeur het land. Wouter merkt er weinig van, maar de burgemeesters moeten vaak overleggen.
  - id: begijnhof
    level: B1
    title: Een stad van vrouwen
    text: |
      In veel Vlaamse steden vind je achter een oude poort een stille wijk met kleine huizen, een tuin en een kerk: het begijnhof. Vanaf de dertiende eeuw woonden daar begijnen, vrouwen die samen een gelovig leven wilden leiden. Toch waren ze geen nonnen. Ze legden geen belofte voor het leven af en mochten hun bezit houden. Wie wilde trouwen, kon het hof verlaten.

      Veel begijnen verdienden hun eigen geld. Ze wasten wol, verzorgden zieken of gaven les aan meisjes. Voor die tijd waren ze dus opvallend zelfstandig. Er golden wel strenge regels. Zo ging de poort elke avond op slot.

      Tegenwoordig zijn er geen begijnen meer, maar hun huizen staan er nog. Dertien Vlaamse begijnhoven staan op de werelderfgoedlijst van UNESCO. In het Groot Begijnhof van Leuven wonen nu vooral studenten en gasten van de universiteit.

      Een van hen is Chiara, die uit Italië kwam om geschiedenis te studeren. "Eerst vond ik het hier te stil", vertelt ze. "En fietsen over die oude stenen is een ramp. Maar in de examentijd zijn mijn vrienden jaloers. Dan komen ze allemaal aan mijn keukentafel studeren."
    questions:
      - prompt: Wat was een verschil tussen begijnen en nonnen?
        choices: [Begijnen waren niet gelovig, Begijnen legden geen belofte voor het leven af, Begijnen hadden geen regels]
        answer: Begijnen legden geen belofte voor het leven af
        why: 'The text says: "Ze legden geen belofte voor het leven af"'
      - prompt: Hoe verdienden begijnen onder andere geld?
        choices: [Ze bouwden kerken, Ze leidden toeristen rond, Ze verzorgden zieken]
        answer: Ze verzorgden zieken
        why: 'The text says: "Ze wasten wol, verzorgden zieken of gaven les aan meisjes."'
      - prompt: Waarom zijn de vrienden van Chiara soms jaloers?
        choices: [Je kunt bij haar rustig studeren, Ze heeft geen examens, Je kunt er fijn fietsen]
        answer: Je kunt bij haar rustig studeren
        why: 'The text says: "Dan komen ze allemaal aan mijn keukentafel studeren."'
    statements:
      - statement: Een begijn mocht vertrekken om te trouwen.
        answer: true
        why: 'The text says: "Wie wilde trouwen, kon het hof verlaten."'
      - statement: De poort bleef dag en nacht open.
        answer: false
        why: 'The text says: "Zo ging de poort elke avond op slot."'
      - statement: Chiara moest aan de stilte wennen.
        answer: true
        why: 'The text says: "Eerst vond ik het hier te stil"'
    cloze: Begijnen waren [gelovige] vrouwen die samen in een hof woonden. Ze [verdienden] hun eigen geld en mochten vertrekken om te [trouwen]. Elke avond ging de [poort] op slot. In Leuven wonen er nu vooral [studenten].
    summary:
      checklist:
        - point: Who the beguines were
          look_for: [vrouwen, gelovig, gelovige, religieuze]
        - point: How they were independent
          look_for: [geld, zelfstandig, bezit, werkten, trouwen, verlaten, onafhankelijk]
        - point: What the beguinages are today
          look_for: [studenten, UNESCO, werelderfgoed, werelderfgoedlijst, universiteit]
      model: Begijnen waren gelovige vrouwen die samen woonden en hun eigen geld verdienden. Hun hoven bestaan nog. In het begijnhof van Leuven wonen nu studenten.
  - id: een-taal-twee-landen
    level: B1
    title: Dezelfde taal, andere woorden
    text: |
      Toen Ruben van Rotterdam naar Antwerpen verhuisde, maakte hij zich over de taal geen zorgen. In Vlaanderen spreken ze immers ook Nederlands. Maar al op zijn eerste werkdag ging het mis. Een collega stelde voor om "in de voormiddag" te vergaderen. Ruben dacht aan het begin van de middag en kwam om één uur. De anderen hadden om tien uur op hem zitten wachten, want in Vlaanderen is de voormiddag de ochtend.

      Er volgden meer verrassingen. Een vriendin vroeg of hij mee ging lopen. Hij verscheen in zijn nette jas voor een wandeling, terwijl zij in sportkleren klaarstond om te rennen. En toen iemand hem een tas koffie aanbood, moest hij lachen, tot hij gewoon een kopje kreeg.

      Het grootste verschil zat volgens Ruben niet in de woorden, maar in de manier van praten. Hij was gewend om meteen te zeggen wat hij van een plan vond. Zijn nieuwe collega's gaven hun kritiek voorzichtiger. "Ik dacht dat iedereen het met me eens was", zegt hij. "Nu stel ik meer vragen en luister ik beter."

      Na drie jaar voelt hij zich helemaal thuis. Alleen zijn moeder klaagt soms dat ze hem niet meer begrijpt.
    questions:
      - prompt: Waarom miste Ruben de vergadering?
        choices: [Zijn trein had vertraging, Hij was de afspraak vergeten, Hij begreep een woord verkeerd]
        answer: Hij begreep een woord verkeerd
        why: 'The text says: "Ruben dacht aan het begin van de middag en kwam om één uur."'
      - prompt: Wat bedoelde de vriendin met "lopen"?
        choices: [Wandelen, Rennen, Winkelen]
        answer: Rennen
        why: 'The text says: "terwijl zij in sportkleren klaarstond om te rennen"'
      - prompt: Wat was volgens Ruben het grootste verschil?
        choices: [De manier van praten, De spelling, De werktijden, Het eten]
        answer: De manier van praten
        why: 'The text says: "niet in de woorden, maar in de manier van praten"'
    statements:
      - statement: Ruben verwachtte problemen met de taal.
        answer: false
        why: 'The text says: "maakte hij zich over de taal geen zorgen"'
      - statement: Zijn collega's waren minder direct dan hij.
        answer: true
        why: "The text says: \"Zijn nieuwe collega's gaven hun kritiek voorzichtiger.\""
      - statement: Ruben heeft zijn gedrag aangepast.
        answer: true
        why: 'The text says: "Nu stel ik meer vragen en luister ik beter."'
    cloze: Ruben [verhuisde] naar Antwerpen. Daar ontdekte hij dat sommige [woorden] iets anders betekenen. Zo kwam hij te laat op een [vergadering]. Zijn collega's gaven hun kritiek [voorzichtiger] dan hij. Nu voelt hij zich er [thuis].
    summary:
      checklist:
        - point: Where Ruben moved
          look_for: [Antwerpen, Vlaanderen, België]
        - point: His trouble with words
          look_for: [woorden, woord, voormiddag, lopen, tas, misverstanden]
        - point: The difference in manner
          look_for: [direct, directer, voorzichtig, voorzichtiger, kritiek, manier]
      model: Ruben verhuisde naar Antwerpen en merkte dat sommige woorden daar iets anders betekenen. Ook gaven zijn collega's voorzichtiger kritiek. Nu luistert hij beter en voelt hij zich thuis.
