language: en
origin: model-written
tasks:
  - id: invite-a-friend
    type: email
    level: A1
    prompt:
      en: Invite a friend to lunch. Give the day and the place, and ask a question.
      zh: 写邮件邀请朋友吃午饭。写明日期和地点，并提一个问题。
    length: 25
    patterns: [there-is, be-verb, question-order]
    checklist:
      - point:
          en: Opens with a greeting
          zh: 以问候开头
        look_for: [hi, hello, dear, hey]
      - point:
          en: Gives the day
          zh: 写明哪一天
        look_for: [monday, tuesday, wednesday, thursday, friday, saturday, sunday, today, tomorrow, weekend]
      - point:
          en: Gives the place
          zh: 写明地点
        look_for: [home, house, restaurant, cafe, café, park, school, flat, apartment, canteen, shop, place]
      - point:
          en: Asks a question
          zh: 提一个问题
    model: |
      Hi Mei,

      Are you free on Sunday? Please come to my home for lunch at twelve. There is a bus stop near my door. My dumplings are very good!

      See you,

      Tao
  - id: my-family
    type: personal
    level: A1
    prompt:
      en: Tell me about a man and a woman in your family. What are they like? What do they do?
      zh: 介绍你家里的一位男性和一位女性。他们是什么样的人？做什么？
    length: 20
    patterns: [he-she, third-person-s, be-verb]
    checklist:
      - point:
          en: Uses he or his for the man
          zh: 用 he 或 his 指男性
        look_for: [he, his, him, he's]
      - point:
          en: Uses she or her for the woman
          zh: 用 she 或 her 指女性
        look_for: [she, her, she's]
      - point:
          en: Present verbs after he or she end in -s
          zh: he 或 she 后的一般现在时动词加了 -s
    model: My father is tall. He works in a shop and he likes tea. My sister is funny. She plays the piano every day.
  - id: favourite-food
    type: personal
    level: A1
    prompt:
      en: What food do you like? When do you eat it, and why is it good?
      zh: 你喜欢什么食物？什么时候吃？它好在哪里？
    length: 20
    patterns: [plurals, be-verb]
    checklist:
      - point:
          en: Says what you like
          zh: 说出你喜欢什么
        look_for: [like, love, favourite, favorite, enjoy, prefer]
      - point:
          en: Says when you eat it
          zh: 说出什么时候吃
        look_for: [morning, evening, night, breakfast, lunch, dinner, day, week, weekend, weekends, often, always, usually, sometimes, when, every, "on"]
      - point:
          en: Describes it with be and an adjective
          zh: 用 be 加形容词来描述
        look_for: [is, are, it's, they're]
    model: I like noodles and eggs. I eat two eggs for breakfast every day. They are cheap, and they are very good with tomatoes.
  - id: in-the-park
    type: picture
    level: A1
    prompt:
      en: Describe this park. Who and what can you see?
      zh: 描述这个公园。你看到了哪些人和东西？
    scene: |
      ☀️
      🌳🌳🌳  👧⚽  👴📖  🐕🐕
    length: 20
    patterns: [plurals, he-she, third-person-s]
    checklist:
      - point:
          en: Names the people
          zh: 说出人物
        look_for: [girl, man, child, grandfather, grandpa, people]
      - point:
          en: Counts things with plural nouns
          zh: 用复数名词说出数量
        look_for: [trees, dogs]
      - point:
          en: Describes the weather
          zh: 描述天气
        look_for: [sun, sunny, warm, hot, fine, weather]
    model: It is sunny. I see three trees and two dogs. A girl has a ball. She looks happy. An old man is reading his book.
  - id: at-the-fruit-shop
    type: roleplay
    level: A1
    prompt:
      en: You are in a fruit shop. Ask for two kinds of fruit and ask the price.
      zh: 你在水果店。买两种水果，并询问价钱。
    scene: 'Shopkeeper: Good morning! What would you like?'
    length: 15
    patterns: [plurals, question-order]
    checklist:
      - point:
          en: Is polite
          zh: 用语礼貌
        look_for: [please, thank, thanks, would like, I'd like, could, may]
      - point:
          en: Asks for two kinds of fruit, with amounts
          zh: 要两种水果，并说出数量
      - point:
          en: Asks the price
          zh: 询问价钱
        look_for: [how much, price, cost]
    model: Good morning! I would like four apples and two bananas, please. How much are they? Thank you.
  - id: holiday-email
    type: email
    level: A2
    prompt:
      en: Write to a friend about a trip. Say where you went and what you did, and ask for their news.
      zh: 给朋友写邮件讲一次旅行。说说你去了哪里、做了什么，并问问对方的近况。
    length: 45
    patterns: [past-tense, there-is, articles]
    checklist:
      - point:
          en: Opens with a greeting
          zh: 以问候开头
        look_for: [hi, hello, dear, hey]
      - point:
          en: Says where you went, in the past tense
          zh: 用过去时说出去了哪里
        look_for: [went, visited, travelled, traveled, flew, drove, stayed, was, were, took, spent]
      - point:
          en: Asks for your friend's news
          zh: 询问朋友的近况
        look_for: [how are, how was, how is, how about, what about, did you, are you, have you, tell me, your news]
      - point:
          en: Ends with a closing
          zh: 有结束语
        look_for: [best, love, see you, yours, bye, take care, regards, soon, cheers]
    model: |
      Hi Sam,

      Last week I went to Qingdao with my cousin. We stayed in a small hotel. There was a beach near the hotel, so we swam every morning. On the last day we climbed a mountain and ate fresh fish. How was your holiday?

      See you soon,

      Lin
  - id: last-weekend
    type: personal
    level: A2
    prompt:
      en: What did you do last weekend? Who were you with, and how was it?
      zh: 你上周末做了什么？和谁在一起？过得怎么样？
    length: 35
    patterns: [past-tense, articles]
    checklist:
      - point:
          en: Says when
          zh: 说明时间
        look_for: [last, saturday, sunday, weekend, ago, yesterday]
      - point:
          en: Says who you were with
          zh: 说明和谁在一起
        look_for: [with, alone, myself, friend, friends, family, we]
      - point:
          en: Uses at least three past verbs
          zh: 至少用三个动词过去式
    model: Last Saturday I went to a market with my friend. We bought a plant and an old lamp. The lamp was very cheap. On Sunday I stayed at home and cooked dinner. It was a lovely weekend.
  - id: my-neighbourhood
    type: personal
    level: A2
    prompt:
      en: What is there near your home? Which place do you like best, and why?
      zh: 你家附近有什么？你最喜欢哪个地方？为什么？
    length: 35
    patterns: [there-is, articles, plurals]
    checklist:
      - point:
          en: Uses there is or there are
          zh: 使用 there is 或 there are
        look_for: [there is, there are, there's, there isn't, there aren't]
      - point:
          en: Says where things are
          zh: 说明位置
        look_for: [near, next to, behind, opposite, in front of, between, beside, across, close to, nearby]
      - point:
          en: Gives a reason
          zh: 给出理由
        look_for: [because, so, since, as]
    model: There is a supermarket next to my building, and there are three small restaurants in our street. Behind the supermarket there is a park. I like the park best because it is quiet and there are many flowers.
  - id: rainy-bus-stop
    type: picture
    level: A2
    prompt:
      en: Describe this scene. What is there, and what are the people doing?
      zh: 描述这个场景。有什么？人们在做什么？
    scene: |
      🌧️🌧️🌧️
      🚏 👩☂️ 👦🎒   🏃‍♂️💼   🚌
    length: 35
    patterns: [there-is, articles, he-she]
    checklist:
      - point:
          en: Describes the weather
          zh: 描述天气
        look_for: [rain, raining, rainy, rains, wet]
      - point:
          en: Uses there is or there are
          zh: 使用 there is 或 there are
        look_for: [there is, there are, there's]
      - point:
          en: Says what people are doing
          zh: 说出人们在做什么
        look_for: [waiting, running, standing, holding, carrying, hurrying, going]
    model: It is raining. There are two people at a bus stop. The woman is holding an umbrella, and the boy has a school bag. A man is running because the bus is coming. I think he is late for work.
  - id: hotel-desk
    type: roleplay
    level: A2
    prompt:
      en: You arrive at a hotel. Say that you booked a room, ask about breakfast, and ask about a place nearby.
      zh: 你到了酒店。说明你订过房间，询问早餐的情况，再打听附近的一个地方。
    scene: 'Receptionist: Good evening. How can I help you?'
    length: 30
    patterns: [question-order, there-is, past-tense]
    checklist:
      - point:
          en: Mentions the booking
          zh: 提到预订
        look_for: [booked, booking, reserved, reservation]
      - point:
          en: Asks about breakfast
          zh: 询问早餐
        look_for: [breakfast]
      - point:
          en: Asks about a place nearby
          zh: 打听附近的地方
        look_for: [is there, are there, where, near, nearest, nearby]
      - point:
          en: The questions have the right word order
          zh: 问句语序正确
    model: Good evening. My name is Chen, and I booked a room for two nights. What time does breakfast start? Also, is there a bank near the hotel? Thank you very much.
  - id: late-parcel
    type: email
    level: B1
    prompt:
      en: 'A parcel has not arrived. Write to the shop: say what you ordered, explain the problem and ask for action.'
      zh: 你的包裹还没到。给商店写邮件：说明你订了什么、出了什么问题，并要求处理。
    length: 70
    patterns: [present-perfect, although-but, uncountables, ed-ing-adjectives]
    checklist:
      - point:
          en: Opens with a greeting
          zh: 以称呼开头
        look_for: [dear, hello, to whom]
      - point:
          en: Says what you ordered
          zh: 说明订了什么
        look_for: [ordered, order, bought, purchased, paid]
      - point:
          en: Explains the problem in the present perfect
          zh: 用现在完成时说明问题
        look_for: [has not, hasn't, have not, haven't, have been, has been, have waited, has still, have still]
      - point:
          en: Asks for action
          zh: 要求处理
        look_for: [please, could you, would you, refund, would like, can you]
      - point:
          en: Closes politely
          zh: 礼貌地结尾
        look_for: [regards, sincerely, faithfully, thank you, thanks, best wishes]
    model: |
      Dear Sir or Madam,

      I ordered a desk lamp from your website on 3 May. Although you promised delivery within five days, the parcel has not arrived. I have waited for three weeks, and I have not received any information about the delay. I am disappointed, because I need the lamp for my studies.

      Could you tell me where the parcel is? If it is lost, please send another lamp or give me a refund.

      Yours faithfully,

      Wei Lin
  - id: a-hobby
    type: personal
    level: B1
    prompt:
      en: Talk about a hobby. How long have you had it, how does it make you feel, and what is hard about it?
      zh: 谈谈你的一个爱好。你坚持多久了？它带给你什么感受？难在哪里？
    length: 55
    patterns: [present-perfect, ed-ing-adjectives, although-but]
    checklist:
      - point:
          en: Says how long, with for or since
          zh: 用 for 或 since 说明多久
        look_for: [for, since]
      - point:
          en: Uses an -ed or -ing adjective
          zh: 使用 -ed 或 -ing 形容词
        look_for: [interested, interesting, excited, exciting, relaxed, relaxing, bored, boring, tired, tiring, satisfied, satisfying, amazed, amazing, frustrated, frustrating, challenging, fascinated, fascinating, rewarding]
      - point:
          en: Mentions a difficulty
          zh: 提到一个难处
        look_for: [although, though, but, however, hard, hardest, difficult, difficulty, problem]
    model: I have played badminton for four years. I became interested in it when a classmate took me to her club. Although the training is tiring, I always feel relaxed afterwards. The hardest part is moving my feet quickly enough. I have never won a competition, but I have made many good friends, and that matters more to me.
  - id: good-advice
    type: personal
    level: B1
    prompt:
      en: What is the best advice you have ever had? Who gave it, and how has it helped you?
      zh: 你得到过的最好的建议是什么？是谁给的？它对你有什么帮助？
    length: 55
    patterns: [uncountables, past-tense, present-perfect]
    checklist:
      - point:
          en: Uses the word advice
          zh: 用到 advice 这个词
        look_for: [advice]
      - point:
          en: Says who gave it
          zh: 说明是谁给的
        look_for: [told, gave, said, from, advised, suggested, given]
      - point:
          en: Explains how it has helped
          zh: 说明它有什么帮助
        look_for: [helped, helps, since, now, changed, learned, learnt, useful, helpful, better]
    model: The best advice I have ever had came from my grandmother. When I was worried about my homework, she told me to start with the hardest part. Since then I have followed her advice every morning. It has helped me to make faster progress, because I no longer spend the whole day worrying about one difficult job.
  - id: camping-trip
    type: picture
    level: B1
    prompt:
      en: Tell the story of this trip in the past tense. Say how the people felt.
      zh: 用过去时讲述这次旅行，并说说人物的感受。
    scene: |
      1. 👫🎒☀️⛰️
      2. ⛺⛈️😨
      3. 🏠👵🍲😊
    length: 55
    patterns: [past-tense, ed-ing-adjectives, although-but]
    checklist:
      - point:
          en: Puts the events in order
          zh: 按顺序叙述
        look_for: [first, then, later, after, finally, next, suddenly, in the end, when]
      - point:
          en: Mentions the storm
          zh: 提到暴风雨
        look_for: [storm, rain, rained, raining, thunder, lightning, thunderstorm]
      - point:
          en: Describes feelings
          zh: 描述感受
        look_for: [excited, frightened, scared, afraid, worried, relieved, happy, tired, frightening, terrified, felt]
    model: Two friends went hiking on a sunny morning, and they were excited about sleeping outside. Although the day started well, a frightening storm arrived after they put up their tent. They ran down the mountain and finally found a small house. An old woman invited them in and gave them hot soup. They were tired but very relieved.
  - id: new-flat
    type: roleplay
    level: B1
    prompt:
      en: You are looking at a flat to rent. Say a little about yourself, and ask about the furniture and the rent.
      zh: 你在看一套出租房。简单介绍自己，并询问家具和房租的情况。
    scene: 'Landlord: Come in! Tell me about yourself. Do you have any questions?'
    length: 45
    patterns: [uncountables, question-order, present-perfect]
    checklist:
      - point:
          en: Introduces yourself
          zh: 介绍自己
        look_for: [I am, I'm, my name, I work, I study, I have, I've]
      - point:
          en: Asks about furniture
          zh: 询问家具
        look_for: [furniture, furnished, bed, desk, sofa]
      - point:
          en: Asks about the rent
          zh: 询问房租
        look_for: [rent, how much, cost, price]
    model: Thank you. I am a nurse, and I have worked at the city hospital for two years. I do not have much furniture, so could you tell me whether the bed and the desk are included? Also, how much is the rent, and does it cover electricity?
  - id: phones-at-school
    type: essay
    level: B1
    prompt:
      en: Should students be allowed to use phones at school? Give your opinion, with reasons.
      zh: 应该允许学生在学校使用手机吗？说出你的观点和理由。
    length: 120
    patterns: [although-but, uncountables]
    checklist:
      - point:
          en: States an opinion
          zh: 表明观点
        look_for: [I think, I believe, in my opinion, in my view, I agree, I disagree, I feel, should]
      - point:
          en: Gives reasons or examples
          zh: 给出理由或例子
        look_for: [because, for example, for instance, such as, reason, since]
      - point:
          en: Mentions the other side
          zh: 提到相反的观点
        look_for: [although, however, on the other hand, some people, though, but]
      - point:
          en: Ends with a conclusion
          zh: 有结论
        look_for: [in conclusion, to sum up, overall, in short, to conclude, all in all, in summary, therefore]
    model: |
      Most students today own a phone, and many bring it to school. In my opinion, phones should stay in bags during lessons.

      The main reason is that it is hard to listen when messages keep arriving. For example, my classmate once missed all the information about an exam because he was watching a video. Phones also change break times. When everyone looks at a screen, nobody talks or gets any exercise.

      Of course, phones can be useful. Students can look up new words, and parents can contact them easily. Although these are real advantages, schools can offer dictionaries and an office telephone instead.

      In conclusion, I believe that students should be allowed to bring phones, but they should only use them after school.
  - id: city-or-country
    type: essay
    level: B1
    prompt:
      en: Is it better to live in a city or in the countryside? Compare them and give your opinion.
      zh: 住在城市好还是住在乡村好？比较两者并说出你的观点。
    length: 120
    patterns: [although-but, present-perfect, ed-ing-adjectives, there-is]
    checklist:
      - point:
          en: Discusses the city
          zh: 谈到城市
        look_for: [city, cities, urban]
      - point:
          en: Discusses the countryside
          zh: 谈到乡村
        look_for: [countryside, country, village, villages, rural]
      - point:
          en: Compares them
          zh: 进行比较
        look_for: [than, although, however, while, on the other hand, whereas]
      - point:
          en: States an opinion
          zh: 表明观点
        look_for: [I think, I believe, in my opinion, in my view, prefer, for me, I feel]
    model: |
      I have lived in both a village and a large city, and each has its good points.

      In the countryside, the air is cleaner and houses are cheaper. Neighbours know each other, and children can play outside safely. However, there is not much work, and the nearest hospital may be far away. Young people often feel bored there.

      City life is more exciting. There are good schools, interesting jobs and many things to do in the evening. Although the traffic is terrible, buses and trains can take you almost anywhere. The biggest problem is the high rent.

      In my opinion, a city is the better place for young people because it offers more chances to learn. When I am older, though, I hope to return to my village.
  - id: getting-to-school
    type: chart
    level: B1
    prompt:
      en: The table (invented figures) shows how students got to one school. Describe the main changes.
      zh: 下表（数据为虚构）显示某校学生的上学方式。描述主要的变化。
    scene: |
      Students (invented figures)
                2010   2020
      Walk       200    120
      Bus        150    150
      Bike       100     60
      Car         50    170
    length: 80
    patterns: [past-tense, plurals, although-but]
    checklist:
      - point:
          en: Says what the table shows
          zh: 说明表格的内容
        look_for: [shows, compares, gives, describes, illustrates, presents]
      - point:
          en: Describes a rise
          zh: 描述上升
        look_for: [rose, increased, grew, went up, rise, increase, tripled]
      - point:
          en: Describes a fall
          zh: 描述下降
        look_for: [fell, decreased, dropped, went down, declined, fall, decrease]
      - point:
          en: Quotes figures
          zh: 引用数据
        look_for: ["200", "120", "150", "100", "60", "50", "170"]
    model: |
      The table shows how students travelled to one school in 2010 and 2020. Overall, cars became much more popular, while fewer students walked or cycled.

      In 2010, walking was the most common way to get to school, with 200 students. By 2020 this number had dropped to 120. The number of cyclists also fell, from 100 to 60. Although only 50 students came by car in 2010, the figure rose to 170 ten years later. The number of bus users stayed the same at 150.
  - id: free-time-hours
    type: chart
    level: B1
    prompt:
      en: The table (invented figures) shows how two age groups spend their free time. Compare them.
      zh: 下表（数据为虚构）显示两个年龄段的人如何度过空闲时间。请进行比较。
    scene: |
      Hours a week (invented figures)
                Teens   Over 60
      Online      18        5
      TV           6       16
      Sport        5        4
      Reading      2        9
    length: 80
    patterns: [third-person-s, plurals, although-but]
    checklist:
      - point:
          en: Says what the table shows
          zh: 说明表格的内容
        look_for: [shows, compares, gives, describes, illustrates, presents]
      - point:
          en: Compares the groups
          zh: 比较两组人
        look_for: [than, while, whereas, but, although, however, compared]
      - point:
          en: Names the most popular activities
          zh: 指出最受欢迎的活动
        look_for: [online, internet, tv, television]
      - point:
          en: Quotes figures
          zh: 引用数据
        look_for: ["18", "16", "9", "6", "5", eighteen, sixteen, nine, six, five]
    model: |
      The table compares the weekly free time of teenagers and people over 60. Overall, teenagers prefer the internet, while older people prefer television.

      A teenager spends 18 hours a week online, but an older person spends only 5. For television, the opposite is true: older people watch 16 hours, and teenagers watch 6. Older people also read much more than teenagers, with 9 hours compared with 2. Although the groups are different in many ways, they spend almost the same time on sport.
  - id: course-complaint
    type: email
    level: B2
    prompt: 'An evening course was not as advertised. Write to the director: explain what went wrong, how it affected you, and what you want done.'
    length: 120
    patterns: [relative-clauses, conditionals, prepositions]
    checklist:
      - point: States the purpose
        look_for: [I am writing, I'm writing, I write, complain, complaint, regarding]
      - point: Contrasts the promise with what happened
        look_for: [advertised, advertisement, promised, brochure, website, however, instead, although]
      - point: Uses a conditional
        look_for: [if, unless, had I, should you]
      - point: Asks for a remedy
        look_for: [refund, would like, grateful, request, could you, please, appreciate]
      - point: Closes formally
        look_for: [sincerely, faithfully, regards]
    model: |
      Dear Ms Harper,

      I am writing to complain about the photography course that I attended in March.

      Your brochure promised groups of eight and a camera for every student. However, there were twenty people in my class, most of whom had to share equipment. In addition, the outdoor lesson, which was my main reason for enrolling, was cancelled without explanation. As a result, I finished the course with almost no practical experience. If I had known about these conditions, I would have applied to another college.

      I would be grateful if you could refund half of the fee. Alternatively, I would accept a free place on the summer course, provided that the group is smaller. I look forward to your reply.

      Yours sincerely,

      Jing Zhou
  - id: a-turning-point
    type: personal
    level: B2
    prompt: Describe a decision that changed your life. Why did you make it, and what would have happened otherwise?
    length: 80
    patterns: [conditionals, past-tense, prepositions]
    checklist:
      - point: Names the decision
        look_for: [decided, decision, chose, choice]
      - point: Gives the reason
        look_for: [because, since, reason, as, wanted]
      - point: Imagines another outcome
        look_for: [would have, would be, wouldn't, would not, would never, might have, could have, would still, would probably]
    model: At nineteen I decided to give up accounting and apply for a course in nursing. I made the change because I had spent a summer caring for my grandfather, and I discovered that I was good at it. My parents were worried about the long hours, but they listened to my reasons. If I had stayed in accounting, I would have earned more money by now. However, I would never have met the patients who have taught me so much about courage.
  - id: someone-i-admire
    type: personal
    level: B2
    prompt: Describe someone you admire. Who are they, what have they done, and how have they influenced you?
    length: 80
    patterns: [relative-clauses, prepositions, he-she]
    checklist:
      - point: Identifies the person with a relative clause
        look_for: [who, whose, whom, that]
      - point: Gives a concrete example of what they did
      - point: Explains their influence on you
        look_for: [taught, learned, learnt, influence, influenced, inspired, inspires, thanks to, because of, made me, effect, impact]
    model: 'The person whom I admire most is a neighbour who runs a tiny repair shop. She left school at fifteen, yet she is capable of fixing almost anything. Last winter she spent her evenings mending heaters for elderly people whose pensions could not cover the cost. She never boasts about it, which makes me respect her even more. She has had a real influence on me: I have learned to be patient with problems, and I no longer throw things away without trying to repair them.'
  - id: river-clean-up
    type: picture
    level: B2
    prompt: Describe how this place changed. Suggest why, and say what would have happened if nobody had acted.
    scene: |
      Before: 🏭💨 🌊🛢️🗑️ 🐟💀
      Then:   👩‍🔬👷👧 🧤🧹🌱
      Now:    🌳🌳 🌊🦆🐟 🚣
    length: 80
    patterns: [relative-clauses, conditionals, prepositions]
    checklist:
      - point: Describes the pollution
        look_for: [polluted, pollution, dirty, waste, rubbish, trash, garbage, factory]
      - point: Describes what people did
        look_for: [cleaned, clean, planted, removed, collected, volunteers, picked]
      - point: Uses a relative clause
        look_for: [who, which, where, whose, that]
      - point: Imagines another outcome
        look_for: [would have, would be, would still, would not, wouldn't, might have, could have]
    model: The first scene shows a river that was badly polluted by waste from a factory. The fish, which depended on clean water, were dying. Then a scientist and some volunteers who lived nearby took responsibility for the problem. They removed the rubbish and planted trees along the banks. Today the river is a place where ducks swim and people go rowing. If nobody had acted, the wildlife would have disappeared completely, and the town would have lost its most attractive feature.
  - id: working-from-home
    type: roleplay
    level: B2
    prompt: Persuade your manager to let you work from home two days a week. Answer the concern and propose a compromise.
    scene: "Manager: I'm not keen on the idea. How would the team reach you when something urgent comes up?"
    length: 70
    patterns: [conditionals, prepositions, relative-clauses]
    checklist:
      - point: Acknowledges the concern
        look_for: [understand, I see, appreciate, fair, you're right, you are right, good point, concern]
      - point: Explains how to reach you
        look_for: [phone, call, message, online, email, available, chat, video]
      - point: Uses a conditional
        look_for: [if, unless, provided, as long as]
      - point: Proposes a compromise
        look_for: [trial, try, how about, what about, suggest, could we, compromise, propose]
    model: I understand your concern, and I know the team depends on quick answers. I would keep my phone beside me and reply to messages within ten minutes. If I worked at home, I could concentrate on the reports that keep getting delayed. Could we agree on a trial of one month? If anyone has trouble reaching me during that time, I will return to the office full time without complaining about it.
  - id: free-public-transport
    type: essay
    level: B2
    prompt: Some people say that public transport in cities should be free. To what extent do you agree or disagree?
    length: 200
    patterns: [conditionals, relative-clauses, prepositions]
    checklist:
      - point: Takes a clear position
        look_for: [agree, disagree, I believe, in my view, in my opinion, I think, I would argue]
      - point: Supports it with an example
        look_for: [for example, for instance, such as, consider, to illustrate]
      - point: Considers the other side
        look_for: [however, admittedly, although, on the other hand, supporters, opponents, critics, while]
      - point: Uses a conditional
        look_for: [if, unless, provided]
      - point: Ends with a conclusion
        look_for: [in conclusion, to conclude, to sum up, overall, on balance, in summary]
    model: |
      As cities struggle with congestion, it is often suggested that buses and trains should cost nothing to use. Although I share the aim, I disagree with abolishing fares for everyone.

      Supporters point to two benefits. First, free travel would help people who live on low incomes, for whom a daily ticket is a serious expense. Second, if some drivers left their cars at home, the air would be cleaner and the streets safer. Both arguments deserve attention.

      However, price is rarely the main reason why people drive. Most commuters care more about speed and reliability. For example, my uncle, whose office is an hour away by bus but twenty minutes by car, would not change his habits even if the ticket were free. Moreover, transport systems rely on fares to pay for drivers and repairs. Removing that income could lead to fewer services, which would hurt the very passengers who have no alternative.

      A better policy would be to offer free passes to students, pensioners and the unemployed, while investing the remaining fares in faster routes.

      In conclusion, I believe that cities should concentrate on making public transport good rather than free. People will choose it if they can depend on it.
  - id: degree-or-job
    type: essay
    level: B2
    prompt: Some think school leavers should go straight to university; others think they should work first. Discuss both views and give your opinion.
    length: 200
    patterns: [relative-clauses, conditionals, uncountables]
    checklist:
      - point: Discusses going straight to university
        look_for: [university, college, degree]
      - point: Discusses working first
        look_for: [work, working, job, employment]
      - point: Marks the change of view
        look_for: [on the other hand, however, by contrast, in contrast, others, whereas, while]
      - point: Gives your opinion
        look_for: [in my view, in my opinion, I believe, I think, I feel, I would argue]
      - point: Each paragraph has one main idea
    model: |
      Young people who finish school face a difficult choice between further study and employment. Both paths have advantages, but in my view most would benefit from a year of work.

      Those who favour going straight to university argue that study is a habit. Students who have just taken their exams still remember their mathematics and are used to long hours of reading. They also graduate earlier, which matters in fields such as medicine, where training lasts for many years. If they took a break, some might never return to education.

      On the other hand, a job provides knowledge that no classroom can offer. A teenager who has dealt with angry customers and lived on a small salary is likely to be more responsible. Work can also prevent expensive mistakes. A friend of mine, who had always dreamed of studying law, spent six months in a legal office and found it extremely dull. If she had enrolled immediately, she would have wasted four years on the wrong subject.

      To sum up, direct entry suits those who are already certain of their goals. For everyone else, I believe that a short period of paid employment before university leads to wiser choices and greater motivation.
  - id: electricity-sources
    type: chart
    level: B2
    prompt: The table (invented figures) shows where one country's electricity came from. Summarise the main features and make comparisons.
    scene: |
      % of electricity (invented figures)
               2000   2010   2020
      Coal       60     45     20
      Gas        25     30     30
      Hydro      13     13     14
      Wind        2     12     36
    length: 150
    patterns: [prepositions, relative-clauses, past-tense]
    checklist:
      - point: Gives an overview
        look_for: [overall, in general, generally, in summary, it is clear]
      - point: Describes a rise
        look_for: [rose, increased, grew, climbed, rise, increase, growth, soared]
      - point: Describes a fall
        look_for: [fell, declined, dropped, decreased, fall, decline]
      - point: Quotes figures
        look_for: ["60", "45", "20", "36", "30", "60%", "45%", "20%", "36%", "30%"]
      - point: Reports without adding opinions or causes
    model: |
      The table shows the share of electricity that one country produced from four sources in 2000, 2010 and 2020.

      Overall, the country became far less dependent on coal, while wind, which began as the smallest source, ended as the largest. Gas and hydroelectric power changed comparatively little.

      In 2000, coal accounted for 60 per cent of all electricity, more than the other three sources combined. Its share fell to 45 per cent in 2010 and then dropped by a further 25 percentage points, reaching 20 per cent in 2020. Wind moved in the opposite direction. From just 2 per cent at the start of the period, it rose to 12 per cent in 2010 and tripled to 36 per cent over the following decade.

      Gas, which supplied a quarter of the total in 2000, increased to 30 per cent in 2010 and remained at that level. Hydroelectric power was the most stable source, standing at 13 or 14 per cent throughout.
  - id: household-spending
    type: chart
    level: B2
    prompt: The table (invented figures) shows how households in three imaginary cities divided their spending last year. Summarise the main features and make comparisons.
    scene: |
      % of spending (invented figures)
                 Arlen  Brova  Cadia
      Housing       42     30     22
      Food          20     25     35
      Transport     10     20     18
      Leisure       18     15     10
      Other         10     10     15
    length: 150
    patterns: [prepositions, relative-clauses]
    checklist:
      - point: Gives an overview
        look_for: [overall, in general, generally, in summary, it is clear]
      - point: Compares the cities
        look_for: [than, whereas, while, compared, by contrast, in contrast, twice]
      - point: Picks out highs and lows
        look_for: [highest, largest, lowest, smallest, most, least, biggest]
      - point: Quotes figures
        look_for: ["42", "35", "30", "22", "20", "42%", "35%", "30%", "22%", "20%"]
    model: |
      The table compares the proportions of household spending that went on five categories in three cities last year.

      Overall, housing and food were the two largest expenses everywhere. Housing came first in Arlen and Brova, whereas households in Cadia spent most on food.

      Housing accounted for 42 per cent of spending in Arlen, which was almost double the figure for Cadia, at 22 per cent. Brova lay between the two, at 30 per cent. The order was reversed for food, on which Cadia households spent 35 per cent of their budget, compared with a quarter in Brova and a fifth in Arlen.

      The remaining categories took smaller shares. Transport made up 20 per cent of spending in Brova and 18 per cent in Cadia, but only 10 per cent in Arlen. By contrast, Arlen was the city where leisure took the highest share, at 18 per cent, against 15 in Brova and 10 in Cadia. Other items ranged from 10 to 15 per cent.
  - id: library-closure
    type: email
    level: C1
    prompt: 'Your council plans to close the local library. Write to a councillor: acknowledge the reasons, argue against the plan and propose an alternative.'
    length: 150
    patterns: [inversion, participle-clauses, long-subjects]
    checklist:
      - point: States the purpose
        look_for: [I am writing, I write, I wish to, regarding, concerning]
      - point: Acknowledges the council's position
        look_for: [appreciate, understand, recognise, recognize, acknowledge, admittedly, aware]
      - point: Uses inversion for emphasis
        look_for: [not only, rarely, seldom, only when, only by, only if, under no circumstances, nowhere, never before, were the, should you]
      - point: Proposes an alternative
        look_for: [propose, suggest, alternative, alternatively, instead, urge, recommend]
      - point: Keeps a formal, courteous tone
    model: |
      Dear Councillor Reed,

      I am writing to object to the proposed closure of Mill Street Library. Having used it weekly for six years, I believe its value has been seriously underestimated.

      I appreciate that the council, faced with a shrinking budget, must find savings somewhere, and that the number of books borrowed has fallen. Loans, however, are a poor measure of what the building does. Not only does it give pupils from crowded homes a place to study, but it also provides the only free internet access in the district. Removing these services is likely to shift costs to other departments rather than eliminate them.

      I would therefore propose letting the vacant upper floor to small businesses and training volunteers to cover evening shifts. Taken together, these measures could meet much of the running cost. Only when such options have been properly examined should closure be considered.

      I would welcome the chance to discuss this with you.

      Yours sincerely,

      Yan Luo
  - id: changed-my-mind
    type: personal
    level: C1
    prompt: Describe a belief that you once held firmly and have since abandoned. What changed your mind, and what did you learn?
    length: 100
    patterns: [participle-clauses, inversion]
    checklist:
      - point: States the former belief
        look_for: [used to, believed, assumed, convinced, thought, once]
      - point: Explains the turning point
        look_for: [until, when, after, realised, realized, discovered]
      - point: Uses a participle clause or inversion
      - point: Reflects on the lesson
        look_for: [learned, learnt, taught, now, hindsight, looking back, since then]
    model: 'Raised in a family that prized self-reliance, I used to believe that asking for help was an admission of failure. Not until my first job did I see what that attitude cost. Having struggled alone with a faulty spreadsheet for a week, I finally confessed to a colleague, who found the error in five minutes. What struck me was that she was annoyed by my silence rather than by my ignorance: the delay had held up the entire team. Looking back, I can see that what I called independence was mostly pride. I now ask questions early, and rarely has anyone thought less of me for it.'
  - id: what-is-success
    type: personal
    level: C1
    prompt: How does your generation's idea of success differ from your parents'? Account for the difference, and say where you stand.
    length: 100
    patterns: [long-subjects, inversion, participle-clauses]
    checklist:
      - point: Contrasts the generations
        look_for: [whereas, while, by contrast, in contrast, unlike, however, than]
      - point: Suggests a cause
        look_for: [because, due to, owing to, stems, result, reason, explains, since, given]
      - point: Qualifies a generalisation
        look_for: [tend, tends, perhaps, arguably, largely, many, often, to some extent, may, might]
      - point: Gives your own position
    model: 'Having grown up with scarcity, my parents tend to equate success with security: a permanent post, a flat and savings in the bank. Many of my friends, by contrast, measure it by how much control they have over their time. The difference arguably stems from economics as much as from values, since owning a home in a major city now seems out of reach however hard one works. Personally, I stand somewhere in between. Doing work that interests me matters enormously, but only because my parents built a safety net can I afford to think so. Dismissing their priorities would be both ungrateful and naive.'
  - id: automated-shop
    type: picture
    level: C1
    prompt: Describe the two scenes, then interpret them. What comment on progress might the artist be making?
    scene: |
      Then: 🏪 👨‍🍳💬👵 👩💬👦 🐈
      Now:  🏬 🤖📦 🧑📱 👩📱   👵❓
    length: 100
    patterns: [participle-clauses, long-subjects, inversion]
    checklist:
      - point: Contrasts the scenes
        look_for: [whereas, while, by contrast, in contrast, however, unlike, but]
      - point: Mentions technology
        look_for: [robot, robots, phones, phone, technology, automation, screens, automated]
      - point: Offers a cautious interpretation
        look_for: [suggests, suggest, seems, appears, may, might, perhaps, implies, presumably]
      - point: Uses a participle clause
    model: The first scene shows a corner shop full of conversation, with the owner chatting to an elderly customer while a cat wanders past. In the second, by contrast, a robot handles the goods. Absorbed in their phones, the younger shoppers fail to notice the same old woman, who stands apart, wondering what to do. The artist seems to be questioning our definition of progress. Replacing people with machines has presumably made shopping faster, yet something unmeasured has been lost. Not only did the old shop sell food, but it also gave isolated residents a reason to talk to someone. Efficiency, the picture suggests, does not benefit everyone equally.
  - id: defend-your-research
    type: roleplay
    level: C1
    prompt: 'You have presented a study of a four-day working week. Answer this challenge: concede what is fair, defend your findings and propose a next step.'
    scene: 'Examiner: You studied just twelve firms, all of them volunteers. Why should we take your conclusions seriously?'
    length: 90
    patterns: [inversion, participle-clauses, long-subjects]
    checklist:
      - point: Concedes a limitation
        look_for: [admittedly, fair, accept, acknowledge, concede, 'true', granted, you are right, you're right, limitation]
      - point: Defends the findings
        look_for: [however, nevertheless, nonetheless, that said, even so, yet, still, but]
      - point: Proposes a next step
        look_for: [next, further, future, follow-up, larger, replicate]
      - point: Stays courteous and precise
    model: That is a fair criticism, and I accept that firms which volunteer are probably better prepared than most. At no point do I claim that the results apply to every employer. That said, the consistency of the findings is difficult to dismiss. Having tracked output for a full year, we found no decline in eleven of the twelve companies, even though they operate in very different sectors. Seen in that light, the study shows that a shorter week can work, if not that it always will. The next step would be a larger trial, with firms assigned at random to each schedule.
  - id: funding-the-arts
    type: essay
    level: C1
    prompt: '"Governments should not fund the arts while basic needs remain unmet." To what extent do you agree?'
    length: 250
    patterns: [inversion, participle-clauses, long-subjects]
    checklist:
      - point: Takes a clear position
        look_for: [I would argue, I believe, in my view, in my opinion, agree, disagree, I contend]
      - point: Concedes a point
        look_for: [admittedly, granted, it is true, undeniably, although, while, to be sure]
      - point: Supports claims with examples
        look_for: [for example, for instance, such as, consider, a case in point]
      - point: Uses a participle clause or inversion
      - point: Ends with a conclusion
        look_for: [in conclusion, ultimately, on balance, to conclude, in sum, to sum up, overall]
    model: |
      Confronted with overcrowded hospitals and inadequate housing, taxpayers may reasonably ask why any public money should go to orchestras or museums. I would argue, however, that withdrawing such support would do little for the poor while depriving them of something valuable.

      Admittedly, some needs take precedence. No government dealing with famine should be commissioning sculptures, and subsidising entertainment enjoyed mainly by the wealthy is hard to justify at any time. Yet the principle that culture must wait until every need is met amounts to postponing it for ever. Never has a society been entirely free of hardship, and the standard of what counts as basic rises with prosperity.

      Moreover, the sums involved are usually modest. Transferred to the health service, a typical arts budget would be absorbed almost without trace, whereas its loss would close institutions that took generations to build. Nor would the damage be evenly shared. Affluent families can always pay for concerts and private tuition; it is everyone else who depends on free galleries and school music lessons. Consider a child in a declining industrial town who joins a subsidised theatre group. Not only does she gain confidence and discipline, but she also glimpses a future that her surroundings might never have suggested.

      The real question, then, is how the money is spent. Directing funds towards education, regional venues and free admission answers the charge of elitism far better than abolition does.

      Ultimately, a government's duty extends beyond keeping its citizens alive. Provided that emergencies come first and access is broad, supporting the arts is a legitimate use of public funds.
  - id: automated-decisions
    type: essay
    level: C1
    prompt: Decisions about jobs and loans are increasingly made by algorithms. Do the advantages outweigh the disadvantages?
    length: 250
    patterns: [long-subjects, inversion, participle-clauses, conditionals]
    checklist:
      - point: Discusses advantages
        look_for: [advantage, advantages, benefit, benefits, efficient, efficiency, faster, consistent]
      - point: Discusses disadvantages
        look_for: [disadvantage, disadvantages, drawback, drawbacks, risk, risks, bias, danger]
      - point: Weighs them and gives a verdict
        look_for: [outweigh, outweighs, outweighed, on balance, ultimately, in conclusion]
      - point: Qualifies its claims
        look_for: [may, might, tend, tends, arguably, likely, often, perhaps]
      - point: Long subjects agree with their verbs
    model: |
      The number of important decisions delegated to software is growing rapidly. Applicants for a job or a mortgage may now be rejected without any person having read their file. Although the efficiency is undeniable, I believe the risks currently outweigh the benefits.

      The case for automation rests on speed and consistency. Processing thousands of applications takes a computer seconds, reducing costs for firms and waiting times for customers. Human judgement, moreover, is hardly a gold standard. Interviewers grow tired, favour people who resemble themselves and invent reasons afterwards, whereas a program applies the same criteria to everyone.

      Consistency, however, is not the same as fairness. Trained on past decisions, an algorithm tends to reproduce whatever prejudice those decisions contained. If a company has seldom promoted women, for instance, its software may learn to treat being male as evidence of talent. Worse still, the error operates at scale. A candidate turned down by one biased manager can apply elsewhere, but one who is misjudged by a system used across an industry has nowhere to go.

      Equally troubling is the lack of accountability. Rarely are applicants told why they failed, and the staff who deliver the verdict often do not know either. Deprived of an explanation, people can neither correct false information nor improve their chances.

      On balance, these drawbacks are too serious to be offset by convenience. They are not inevitable, since independent audits and a right of appeal would address many of them. Only when such safeguards are in place, though, should machines be trusted with the final word.
  - id: ageing-populations
    type: chart
    level: C1
    prompt: The table (invented figures) shows the share of people aged 65 or over in three imaginary countries, with a projection. Summarise the main features and make comparisons.
    scene: |
      % aged 65+ (invented figures)
                1990   2020   2050*
      Norland     15     20     24
      Estia        6     14     33
      Sudara       4      5      9
      * projected
    length: 150
    patterns: [long-subjects, participle-clauses, prepositions]
    checklist:
      - point: Gives an overview
        look_for: [overall, in general, broadly, in summary, it is clear]
      - point: Marks 2050 as a projection
        look_for: [projected, expected, forecast, predicted, anticipated, set to, likely]
      - point: Notes that Estia passes Norland
        look_for: [overtake, overtaking, overtaken, surpass, surpassing, exceed, exceeding, highest, oldest]
      - point: Quotes figures
        look_for: ["33", "24", "15", "14", "20", "33%", "24%", "15%", "14%", "20%"]
      - point: Uses a participle clause
    model: |
      The table compares the proportion of people aged 65 or over in three countries in 1990 and 2020, together with projections for 2050.

      Overall, all three populations are ageing, but at markedly different speeds. The most dramatic change is in Estia, which is expected to overtake Norland, while Sudara remains by far the youngest throughout.

      In 1990, older people made up 15 per cent of Norland's population, two and a half times the figure for Estia. Having risen to 20 per cent by 2020, Norland's share is forecast to grow slightly more slowly, reaching 24 per cent in 2050. Estia's, by contrast, more than doubled from 6 to 14 per cent in the first thirty years and is projected to do so again, climbing to 33 per cent.

      The proportion of older residents in Sudara barely changed between 1990 and 2020, edging up from 4 to 5 per cent. Only after 2020 is a substantial rise anticipated, and even then the figure, at 9 per cent, will be below Norland's starting point.
  - id: graduate-outcomes
    type: chart
    level: C1
    prompt: The table (invented figures) shows outcomes for one university's graduates after a year. Summarise the main features and the relationships between them.
    scene: |
      Graduates (invented figures)
                In work   Pay   Content
      Computing     88%   46k       64%
      Law           79%   41k       55%
      Nursing       96%   32k       72%
      Design        68%   27k       81%
      Pay: average dollars a year
      Content: satisfied with their job
    length: 150
    patterns: [long-subjects, participle-clauses, inversion]
    checklist:
      - point: Gives an overview
        look_for: [overall, in general, broadly, in summary, it is clear]
      - point: Covers employment
        look_for: [employment, employed, in work, jobs]
      - point: Relates pay to satisfaction
        look_for: [satisfaction, satisfied, content, contented]
      - point: Draws contrasts
        look_for: [whereas, despite, by contrast, in contrast, while, although, yet, however]
      - point: Reports without inventing causes
    model: |
      The table presents employment rates, average pay and job satisfaction for graduates in four subjects, one year after leaving a particular university.

      Overall, no subject leads on more than one measure, and higher pay does not correspond to greater satisfaction. Indeed, the two best-paid groups are the least content.

      Nursing has the strongest employment record, with 96 per cent of graduates in work, followed by computing at 88 per cent and law at 79 per cent. Only in design does the rate fall below three quarters, standing at 68 per cent.

      Earning an average of 46,000 dollars, computing graduates are the best paid, some 5,000 dollars ahead of those who studied law. Nurses and designers receive considerably less, at 32,000 and 27,000 dollars respectively. Yet the proportion of graduates who are satisfied with their jobs is highest in design, at 81 per cent, and next highest in nursing, at 72 per cent. Computing and law trail behind, recording 64 and 55 per cent.
