language: en
origin: model-written
greetings:
  morning: Good morning
  afternoon: Good afternoon
  evening: Good evening
  goodbye: See you tomorrow
words:
  - word: big
    level: A1
    phonetic: /bɪɡ/
    meaning:
      zh: 大的
      en: of great size
    example: An elephant is a big animal.
    synonyms: [large]
    associations: [elephant, giant]
  - word: small
    level: A1
    phonetic: /smɔːl/
    meaning:
      zh: 小的
      en: not great in size
    example: An ant is very small.
    synonyms: [little]
    associations: [ant, mouse]
  - word: happy
    level: A1
    phonetic: /ˈhæpi/
    meaning:
      zh: 高兴的
      en: feeling good and pleased
    example: She is smiling because she is happy.
    synonyms: [glad]
    associations: [smile, laugh]
  - word: begin
    level: A1
    phonetic: /bɪˈɡɪn/
    meaning:
      zh: 开始
      en: to do the first part of something
    example: Classes begin at eight and end at three.
    synonyms: [start]
    associations: [first step, kick-off]
  - word: shut
    level: A1
    phonetic: /ʃʌt/
    meaning:
      zh: 关上
      en: to move something so that it is not open
    example: Please shut the door; it is cold outside.
    synonyms: [close]
    associations: [door, lid]
  - word: gift
    level: A1
    phonetic: /ɡɪft/
    meaning:
      zh: 礼物
      en: something you give to a person on a special day
    example: This watch was a birthday gift from my aunt.
    synonyms: [present]
    associations: [birthday, ribbon]
  - word: sick
    level: A1
    phonetic: /sɪk/
    meaning:
      zh: 生病的
      en: not in good health
    example: He is sick, so he is going to the doctor.
    synonyms: [ill, unwell]
    associations: [fever, cough]
  - word: breakfast
    level: A1
    phonetic: /ˈbrekfəst/
    meaning:
      zh: 早餐
      en: the first meal of the day
    example: I eat eggs for breakfast at seven.
    synonyms: []
    associations: [toast, cereal]
  - word: umbrella
    level: A1
    phonetic: /ʌmˈbrelə/
    meaning:
      zh: 雨伞
      en: a thing you hold over your head to stay dry
    example: It is raining, so take your umbrella.
    synonyms: []
    associations: [raincoat, rainy]
  - word: swim
    level: A1
    phonetic: /swɪm/
    meaning:
      zh: 游泳
      en: to move through water with your arms and legs
    example: We swim in the sea every summer.
    synonyms: []
    associations: [pool, goggles]
  - word: teacher
    level: A1
    phonetic: /ˈtiːtʃər/
    meaning:
      zh: 老师
      en: a person who gives lessons
    example: Our teacher gives us homework every day.
    synonyms: []
    associations: [classroom, blackboard]
  - word: shoe
    level: A1
    phonetic: /ʃuː/
    meaning:
      zh: 鞋
      en: a thing you wear on your foot to walk outside
    example: There is a stone in my left shoe.
    synonyms: []
    associations: [sock, foot]
  - word: borrow
    level: A2
    phonetic: /ˈbɑːroʊ/
    meaning:
      zh: 借入
      en: to take something and give it back later
    example: Can I borrow your pen for a minute?
    synonyms: []
    associations: [library, lend]
  - word: cheap
    level: A2
    phonetic: /tʃiːp/
    meaning:
      zh: 便宜的
      en: costing little money
    example: 'The shirt was cheap: it cost only two dollars.'
    synonyms: [inexpensive]
    associations: [bargain, discount]
  - word: repair
    level: A2
    phonetic: /rɪˈper/
    meaning:
      zh: 修理
      en: to make a broken thing work again
    example: Can you repair my broken bike?
    synonyms: [fix, mend]
    associations: [mechanic, screwdriver]
  - word: afraid
    level: A2
    phonetic: /əˈfreɪd/
    meaning:
      zh: 害怕的
      en: feeling fear
    example: My brother is afraid of spiders.
    synonyms: [scared, frightened]
    associations: [ghost, scream]
  - word: choose
    level: A2
    phonetic: /tʃuːz/
    meaning:
      zh: 选择
      en: to decide which one you want
    example: You can choose either tea or coffee.
    synonyms: [pick, select]
    associations: [option, either]
  - word: luggage
    level: A2
    phonetic: /ˈlʌɡɪdʒ/
    meaning:
      zh: 行李
      en: the bags you take when you travel
    example: We put our luggage on the train.
    synonyms: [baggage]
    associations: [suitcase, porter]
  - word: delicious
    level: A2
    phonetic: /dɪˈlɪʃəs/
    meaning:
      zh: 美味的
      en: very good to eat
    example: This soup is delicious; may I have more?
    synonyms: [tasty]
    associations: [flavour, yummy]
  - word: reply
    level: A2
    phonetic: /rɪˈplaɪ/
    meaning:
      zh: 回复
      en: to say or write something back
    example: I wrote to him, but he did not reply.
    synonyms: [answer, respond]
    associations: [email, message]
  - word: dentist
    level: A2
    phonetic: /ˈdentɪst/
    meaning:
      zh: 牙医
      en: a person whose job is to look after teeth
    example: The dentist pulled out my bad tooth.
    synonyms: []
    associations: [teeth, toothbrush]
  - word: forget
    level: A2
    phonetic: /fərˈɡet/
    meaning:
      zh: 忘记
      en: to fail to remember
    example: I write down names so that I do not forget them.
    synonyms: []
    associations: [memory, reminder]
  - word: bridge
    level: A2
    phonetic: /brɪdʒ/
    meaning:
      zh: 桥
      en: a road or path built over water or another road
    example: We crossed the river by an old stone bridge.
    synonyms: []
    associations: [arch, cross over]
  - word: thirsty
    level: A2
    phonetic: /ˈθɜːrsti/
    meaning:
      zh: 口渴的
      en: needing a drink
    example: I am thirsty; can I have some water?
    synonyms: []
    associations: [drink, lemonade]
  - word: achieve
    level: B1
    phonetic: /əˈtʃiːv/
    meaning:
      zh: 实现，达成
      en: to reach a goal through effort
    example: She worked hard to achieve her goal.
    synonyms: [accomplish, attain]
    associations: [goal, ambition]
  - word: advantage
    level: B1
    phonetic: /ədˈvæntɪdʒ/
    meaning:
      zh: 优点，优势
      en: a good or useful side of something
    example: One advantage of cycling is that it costs so little.
    synonyms: [benefit]
    associations: [pros, head start]
  - word: polite
    level: B1
    phonetic: /pəˈlaɪt/
    meaning:
      zh: 有礼貌的
      en: having good manners
    example: It is polite to say thank you.
    synonyms: [courteous]
    associations: [manners, please]
  - word: salary
    level: B1
    phonetic: /ˈsæləri/
    meaning:
      zh: 薪水
      en: the money you get each month for your job
    example: The company pays my salary on the last day of the month.
    synonyms: [pay, earnings]
    associations: [payday, employer]
  - word: reliable
    level: B1
    phonetic: /rɪˈlaɪəbəl/
    meaning:
      zh: 可靠的
      en: able to be trusted to work or behave well
    example: My old car is so reliable that it has never broken down.
    synonyms: [dependable]
    associations: [trust, count on]
  - word: persuade
    level: B1
    phonetic: /pərˈsweɪd/
    meaning:
      zh: 说服
      en: to get someone to agree by giving reasons
    example: I tried to persuade him to come with us.
    synonyms: [convince]
    associations: [salesperson, sales pitch]
  - word: exhausted
    level: B1
    phonetic: /ɪɡˈzɔːstɪd/
    meaning:
      zh: 筋疲力尽的
      en: extremely tired
    example: After running for three hours, I was exhausted.
    synonyms: [worn out]
    associations: [marathon, yawn]
  - word: pollution
    level: B1
    phonetic: /pəˈluːʃən/
    meaning:
      zh: 污染
      en: harmful dirt or chemicals in the air, water or soil
    example: Smoke from factories causes air pollution.
    synonyms: [contamination]
    associations: [smog, fumes]
  - word: recipe
    level: B1
    phonetic: /ˈresəpi/
    meaning:
      zh: 食谱
      en: instructions for making a dish
    example: This recipe needs three eggs and some flour.
    synonyms: []
    associations: [ingredients, cookbook]
  - word: forgive
    level: B1
    phonetic: /fərˈɡɪv/
    meaning:
      zh: 原谅
      en: to stop being angry with someone who did wrong
    example: I am sorry that I lied; please forgive me.
    synonyms: [pardon]
    associations: [sorry, apology]
  - word: audience
    level: B1
    phonetic: /ˈɔːdiəns/
    meaning:
      zh: 观众，听众
      en: the people who watch or listen to a show
    example: The audience clapped at the end of the play.
    synonyms: []
    associations: [applause, theatre]
  - word: harvest
    level: B1
    phonetic: /ˈhɑːrvɪst/
    meaning:
      zh: 收割，收成
      en: the gathering of ripe crops
    example: The farmers are busy during the rice harvest.
    synonyms: []
    associations: [wheat, tractor]
  - word: postpone
    level: B2
    phonetic: /poʊstˈpoʊn/
    meaning:
      zh: 推迟
      en: to move an event to a later time
    example: We had to postpone the match until Friday.
    synonyms: [put off, defer]
    associations: [calendar, reschedule]
  - word: reluctant
    level: B2
    phonetic: /rɪˈlʌktənt/
    meaning:
      zh: 不情愿的
      en: not wanting to do something, and so slow to do it
    example: He was reluctant to leave, but he finally agreed.
    synonyms: [unwilling]
    associations: [hesitate, drag your feet]
  - word: accurate
    level: B2
    phonetic: /ˈækjərət/
    meaning:
      zh: 准确的
      en: correct in every detail
    example: This clock is accurate to within one second.
    synonyms: [exact, precise]
    associations: [measurement, calibration]
  - word: consequence
    level: B2
    phonetic: /ˈkɑːnsəkwens/
    meaning:
      zh: 后果
      en: something that happens because of an action
    example: Flooding is one consequence of cutting down forests.
    synonyms: [result, outcome]
    associations: [cause, therefore]
  - word: prohibit
    level: B2
    phonetic: /proʊˈhɪbɪt/
    meaning:
      zh: 禁止
      en: to say officially that something is not allowed
    example: The rules prohibit smoking anywhere in the building.
    synonyms: [ban, forbid]
    associations: [illegal, no entry]
  - word: obstacle
    level: B2
    phonetic: /ˈɑːbstəkəl/
    meaning:
      zh: 障碍
      en: something that blocks your way or progress
    example: Lack of money is the main obstacle to our plan.
    synonyms: [barrier, hindrance]
    associations: [roadblock, overcome]
  - word: sufficient
    level: B2
    phonetic: /səˈfɪʃənt/
    meaning:
      zh: 足够的
      en: as much as is needed
    example: Ten minutes is sufficient time to walk there.
    synonyms: [enough, adequate]
    associations: [quantity, requirement]
  - word: fluctuate
    level: B2
    phonetic: /ˈflʌktʃueɪt/
    meaning:
      zh: 波动
      en: to rise and fall again and again
    example: Oil prices fluctuate, rising one week and falling the next.
    synonyms: [vary]
    associations: [graph, ups and downs]
  - word: commute
    level: B2
    phonetic: /kəˈmjuːt/
    meaning:
      zh: 通勤
      en: to travel regularly between home and work
    example: I commute to the office by train.
    synonyms: []
    associations: [rush hour, suburb]
  - word: drought
    level: B2
    phonetic: /draʊt/
    meaning:
      zh: 干旱
      en: a long period with too little rain
    example: The wells dried up during the drought.
    synonyms: []
    associations: [water shortage, cracked earth]
  - word: inherit
    level: B2
    phonetic: /ɪnˈherɪt/
    meaning:
      zh: 继承
      en: to receive property from someone who has died
    example: She will inherit the house when her uncle dies.
    synonyms: []
    associations: [heir, estate]
  - word: witness
    level: B2
    phonetic: /ˈwɪtnəs/
    meaning:
      zh: 目击者，证人
      en: a person who sees a crime or an accident
    example: A witness told the police what she had seen.
    synonyms: []
    associations: [court, testimony]
  - word: alleviate
    level: C1
    phonetic: /əˈliːvieɪt/
    meaning:
      zh: 缓解
      en: to make pain or a problem less severe
    example: This medicine should alleviate the pain.
    synonyms: [ease, relieve]
    associations: [painkiller, soothing]
  - word: ubiquitous
    level: C1
    phonetic: /juːˈbɪkwɪtəs/
    meaning:
      zh: 无处不在的
      en: seeming to be everywhere
    example: Phones are now so ubiquitous that it is odd to meet anyone without one.
    synonyms: [omnipresent]
    associations: [everywhere, widespread]
  - word: meticulous
    level: C1
    phonetic: /məˈtɪkjələs/
    meaning:
      zh: 一丝不苟的
      en: taking great care over every detail
    example: She is a meticulous editor who checks every comma.
    synonyms: [painstaking, scrupulous]
    associations: [perfectionist, proofreading]
  - word: exacerbate
    level: C1
    phonetic: /ɪɡˈzæsərbeɪt/
    meaning:
      zh: 使恶化
      en: to make a bad situation even more serious
    example: Scratching will only exacerbate the rash.
    synonyms: [worsen, aggravate]
    associations: [fuel to the fire, inflame]
  - word: obsolete
    level: C1
    phonetic: /ˌɑːbsəˈliːt/
    meaning:
      zh: 过时的，被淘汰的
      en: no longer used because something newer exists
    example: Computers made the typewriter obsolete.
    synonyms: [outdated, outmoded]
    associations: [typewriter, floppy disk]
  - word: candid
    level: C1
    phonetic: /ˈkændɪd/
    meaning:
      zh: 坦率的
      en: saying honestly what you think, even if it is unwelcome
    example: To be candid, I think your plan will fail.
    synonyms: [frank, forthright]
    associations: [honesty, plain speaking]
  - word: frugal
    level: C1
    phonetic: /ˈfruːɡəl/
    meaning:
      zh: 节俭的
      en: careful not to waste money or food
    example: He is so frugal that he saves half of what he earns.
    synonyms: [thrifty, economical]
    associations: [savings, piggy bank]
  - word: ephemeral
    level: C1
    phonetic: /ɪˈfemərəl/
    meaning:
      zh: 短暂的
      en: lasting only a very short time
    example: Online fame is ephemeral, often fading within days.
    synonyms: [fleeting, transient]
    associations: [mayfly, soap bubble]
  - word: ambiguous
    level: C1
    phonetic: /æmˈbɪɡjuəs/
    meaning:
      zh: 有歧义的
      en: having more than one possible meaning
    example: The sentence is ambiguous and can be read in two ways.
    synonyms: [equivocal]
    associations: [interpretation, double meaning]
  - word: subsidy
    level: C1
    phonetic: /ˈsʌbsədi/
    meaning:
      zh: 补贴
      en: public money paid to keep a price low or support an industry
    example: A government subsidy keeps bus fares low.
    synonyms: []
    associations: [taxpayer, funding]
  - word: hypothesis
    level: C1
    phonetic: /haɪˈpɑːθəsɪs/
    meaning:
      zh: 假说
      en: a proposed explanation that has yet to be tested
    example: The scientists designed an experiment to test their hypothesis.
    synonyms: []
    associations: [experiment, laboratory]
  - word: consensus
    level: C1
    phonetic: /kənˈsensəs/
    meaning:
      zh: 共识
      en: an opinion that a whole group shares
    example: After hours of debate, the committee reached a consensus.
    synonyms: [agreement]
    associations: [unanimous, common ground]
