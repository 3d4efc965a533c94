# The lists that rules.yaml names as $list. An entry is a word, or @lemma for all its forms.
lists:
  modal: can could will would shall should may might must ca wo 'll 'd ought
  auxiliary: am is are was were has have had do does did 'm 're 've
  be: am is are was were be been being 'm 're
  closed: >-
    a an the i you he she it we they me him her us them my your his its our their this that these those in on at by for
    from of to with as so no not but and or if than then there here one ones two three four five six seven eight nine ten
    can will may must might are is am was were while why how who what when where which more most much many few some any all
    both each every such own out up down off over yes now first second third other others ca wo about even still well just
    today tomorrow yesterday nowadays enough less least either neither also none nothing something anything everything
    nobody everybody everyone someone somebody anyone
  subordinator: because although though if when while whereas unless whether why how where
  midadverb: always often also never usually still just sometimes already even ever seldom only
  thinking: >-
    @think @believe @say @know @feel @argue @claim @show @mean @find @hope @agree @realize @realise @indicate @reveal
    clear true obvious opinion fact @see @notice doubt undeniable evident
  demanding: >-
    @suggest @insist @demand @recommend @require @request @propose @ask @urge important essential necessary vital lest
    imperative crucial condition @order @advise @prefer
  # After these, an object may be followed by a bare verb.
  causing: "@make @let @help @see @hear @watch @feel @have @notice"
  plural: people police children men women cattle teeth feet clothes goods youths
  numberless: >-
    news series species means data media physics economics mathematics maths politics statistics sheep fish deer aircraft
    percent lot lots number couple majority minority rest half plenty staff ethics athletics diabetes headquarters dozen
    hundred thousand million billion yuan yen chinese english japanese french bacteria criteria offspring thanks kind sort
    percentage proportion quarter variety range total remainder bunch elderly rich poor young old
  collective: >-
    family team government public class audience committee company group crew army population youth generation council
    jury community club party band crowd management pair set
  measure: "@year @month @week @day @hour @minute @second @dollar @pound @mile @metre @meter @kilometre @kilometer @time"
  several: >-
    many several various numerous few fewer these those two three four five six seven eight nine ten eleven twelve
    fifteen twenty thirty forty fifty sixty hundred thousand million countless SEVERAL
  mass: >-
    @information @advice @knowledge @equipment @furniture @homework @housework @luggage @baggage @evidence @pollution
    @traffic @progress @software @feedback @garbage @rubbish @scenery @machinery @music @weather @stuff @slang @money
    @fun @luck @happiness @employment @unemployment @vocabulary @clothing @jewelry @jewellery @research @bread @health
    @electricity @nonsense @patience @courage @violence @poverty @tourism @wildlife @congestion @transportation
  # Often uncountable, or used without an article, though the table of forms has them as countable only.
  either: >-
    school class bed home church college university prison hospital town work breakfast lunch dinner supper part place
    time night day man woman mother father mom dad mum television radio nature society market sport art exercise
    practice experience business course line hand mind fact order chance room space paper glass light film court sea
    step track shape sight touch form note side bottom top front back right left end half term stage control play
    percent level use view turn subject chapter page figure table section type lead board campus camp office heart
    face fire air ground land rain snow sleep cash credit stress waste sense fault aid care charge effect risk throttle opportunity
  countable: >-
    country reason way person disadvantage problem job role idea solution question answer habit method decision
    mistake result environment company family story friend hobby thing activity
  person: >-
    @person people @student @child @teacher @parent @friend @man @woman @worker @adult @teenager @citizen @employee
    @employer @doctor @kid @boy @girl @customer @tourist @resident @individual @classmate @expert @scientist @driver
    @engineer @nurse @lawyer @writer @manager @singer @farmer @consumer @graduate @youngster @visitor @user @reader
    @brother @sister @mother @father @son @daughter @wife @husband @uncle @aunt @grandmother @grandfather @boss
    @cousin @foreigner @colleague @neighbour @neighbor @stranger @passenger @patient @professor @lecturer @roommate
  subject: i you he she we they it
  object: me you him her us them it
  possessive: my your his her its our their
  determiner: a an the my your his her its our their this that these those every each some any no another
  toverb: >-
    @want @decide @hope @plan @refuse @agree @afford @manage @promise @expect @fail @tend @need @choose @learn @try @wish
    @intend @prefer @forget
  ingverb: "@enjoy @finish @avoid @mind @practise @practice @suggest @quit @dislike @imagine @deny"
  objectto: "@want @allow @encourage @enable @force @ask @tell @advise @persuade @teach @require @cause @permit @urge"
  intransitive: >-
    @happen @occur @appear @disappear @die @exist @arrive @belong @emerge @remain @consist @depend @seem @become @rise
    @fluctuate @succeed @come
  # A preposition follows these, so "is" before them is no passive.
  active: suffer struggle wait listen compete participate complain talk look rely cope communicate
  stative: agree disagree depend belong like want need think believe know have hope feel prefer seem
  presenting: >-
    @show @illustrate @compare @give @describe @depict @present @indicate @provide @reveal @remember @think @know @believe
    @say @see @recall @suppose @guess @wish @hope @regret @date @mean @suggest @seem @appear @want @need @understand @like
    @represent @display @summarize @summarise @bet @hear @wonder @thank @apologize @look @feel
  trend: "@increase @decrease @rise @fall @drop @grow @decline @change @develop @improve @fluctuate @climb @reduce"
  manner: >-
    dramatic rapid sharp significant slight steady gradual quick slow easy careful fluent serious efficient effective
    clear proper correct independent successful happy frequent regular constant considerable substantial healthy good
  period: "@year @month @week @day @hour @minute @decade @century"
  occasion: >-
    year month week weekend night summer winter spring autumn semester term time Monday Tuesday Wednesday Thursday Friday
    Saturday Sunday
  weekday: Monday Tuesday Wednesday Thursday Friday Saturday Sunday
  month: January February March April May June July August September October November December
  country: China Japan America England Britain Canada Australia France Germany India Korea Europe Asia Africa Beijing Shanghai
  thecountry: Usa Uk United Netherlands Philippines
  vehicle: bus car train plane bike bicycle taxi subway boat ship air
  verbal: live like increased decreased
  linking: however therefore moreover furthermore firstly secondly thirdly finally consequently nevertheless meanwhile
  short: >-
    easy big small cheap fast good bad happy high low rich strong young old large long short hard healthy busy heavy safe
    clean tall quick slow warm cold hot great smart wide
  setphrase: >-
    example instance case addition general particular detail advance return person public private contrast comparison
    conclusion summary short total average foot purpose sale holiday vacation duty result question search spite favour
    favor charge danger trouble love debt size length age colour color price value number name rate scale style bus car
    train plane bike boat phone email mail key season check block reach range demand account stock store tune review
    issue target schedule budget file record guard edge strike display offer call leave request arrival way
swaps:
  S3: are>is were>was have>has do>does am>is 're>'s 've>has
  PAST: is>was am>was are>were can>could will>would
  BASE: is>be am>be are>be was>be were>be
  PL: person>people this>these that>those
  SG: people>person these>this those>that
  ER: good>better bad>worse
  EST: good>best bad>worst
  LY: good>well
  ONE: percents>percent childrens>children womens>women mens>men
  unly: >-
    dramatically>dramatic rapidly>rapid sharply>sharp significantly>significant slightly>slight steadily>steady
    gradually>gradual easily>easy quickly>quick happily>happy carefully>careful seriously>serious
  plain: is>are was>were has>have does>do
  me: i>me he>him she>her we>us they>them
  my: me>my him>his us>our them>their they>their you>your it>its
  much: many>much few>little fewer>less these>this those>that several>some
  adjective: >-
    success>successful health>healthy convenience>convenient importance>important difference>different safety>safe
    danger>dangerous confidence>confident happiness>happy difficulty>difficult beauty>beautiful benefit>beneficial
    harm>harmful patience>patient independence>independent responsibility>responsible efficiency>efficient
    stress>stressful luck>lucky noise>noisy pride>proud honesty>honest wealth>wealthy popularity>popular crowd>crowded
    loneliness>lonely intelligence>intelligent anger>angry fame>famous comfort>comfortable significance>significant worry>worried
  attribute: >-
    economy>economic environment>environmental tradition>traditional culture>cultural society>social nature>natural
    success>successful convenience>convenient importance>important difference>different danger>dangerous
  noun: >-
    healthy>health successful>success convenient>convenience important>importance confident>confidence safe>safety
    different>difference happy>happiness difficult>difficulty develop>development improve>improvement succeed>success
    choose>choice pollute>pollution educate>education communicate>communication grow>growth decide>decision lose>loss
    protect>protection believe>belief advise>advice economic>economy solve>solution discuss>discussion behave>behaviour
    independent>independence explain>explanation arrive>arrival compete>competition invest>investment
  verb: >-
    success>succeed choice>choose advice>advise loss>lose development>develop improvement>improve growth>grow
    communication>communicate protection>protect pollution>pollute belief>believe decision>decide analysis>analyse
    cooperation>cooperate solution>solve life>live breath>breathe response>respond complaint>complain proof>prove emphasis>emphasise
  felt: >-
    boring>bored interesting>interested exciting>excited tiring>tired surprising>surprised confusing>confused
    disappointing>disappointed relaxing>relaxed satisfying>satisfied worrying>worried frightening>frightened
    embarrassing>embarrassed annoying>annoyed shocking>shocked depressing>depressed
  feeling: >-
    bored>boring interested>interesting excited>exciting tired>tiring surprised>surprising confused>confusing
    disappointed>disappointing relaxed>relaxing amazed>amazing
