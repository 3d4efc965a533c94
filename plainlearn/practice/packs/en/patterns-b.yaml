language: en
origin: model-written
patterns:
  - id: although-but
    name:
      en: Although without but, because without so
      zh: although 不与 but 连用，because 不与 so 连用
    level: B1
    severity: moderate
    why:
      en: 'One linking word joins two clauses: although or but, because or so. Chinese uses pairs, 虽然…但是 and 因为…所以, so learners write both halves.'
      zh: 连接两个分句只用一个连词：although 或 but，because 或 so。汉语的“虽然……但是”“因为……所以”成对出现，所以容易两个都写。
    use:
      en: Give a contrast with although, or a reason with because.
      zh: 用 although 表示转折，或用 because 说明原因。
    application:
      prompt:
        en: Give one good and one bad side of your town, then say why you live there.
        zh: 说出你所在城市的一个优点和一个缺点，再说说你为什么住在那里。
      model: Although my town is noisy, the people are friendly. I live here because my family is here.
    exercises:
      - type: completion
        difficulty: easy
        prompt: Although it rained, ___ we went out. (but, or - for nothing)
        answers:
          - "-"
        mistake: but
        hint:
          en: Count the linking words.
          zh: 数一数有几个连词。
      - type: completion
        difficulty: easy
        prompt: I was tired, ___ I went to bed. (because / so)
        answers:
          - so
        mistake: because
        hint:
          en: Is the second part a reason or a result?
          zh: 后半句是原因还是结果？
      - type: correction
        difficulty: easy
        prompt: Although he is old, but he is strong.
        answers:
          - Although he is old, he is strong.
          - (Although|Though|Even though) he is old, he is (still|) strong.
          - He is old, (but|yet) (he is|) (still|) strong.
          - He is strong, (although|though|even though) he is old.
          - Although old, he is strong.
          - He is old, (although|though) he is strong.
        hint:
          en: One word must go.
          zh: 要删掉一个词。
      - type: reordering
        difficulty: easy
        prompt: because / we stayed in / was raining / it
        answers:
          - We stayed in because it was raining.
          - Because it was raining, we stayed in.
        mistake: We stayed in it because was raining.
        hint:
          en: The linking word stands before the whole reason.
          zh: 连词放在整个原因分句的前面。
      - type: correction
        difficulty: medium
        prompt: Because the bus was late, so I missed the class.
        answers:
          - Because the bus was late, I missed the class.
          - (Because|As|Since) the bus was late, I missed the class.
          - The bus was late, (so|and so|and|and therefore|therefore) I missed the class.
          - I missed the class (because|as|since) the bus was late.
      - type: translation
        difficulty: medium
        prompt:
          zh: 虽然她很累，但是她很开心。(although, tired, happy)
        answers:
          - Although she is very tired, she is very happy.
          - (Although|Though|Even though) she (is|was) (very|) tired, she (is|was) (still|) (very|) happy.
          - She (is|was) (still|) (very|) happy (although|though|even though) she (is|was) (very|) tired.
          - She (is|was) (very|) tired but (she is|she was|) (very|) happy.
          - Although (very|) tired, she (is|was) (very|) happy.
        mistake: Although she is tired, but she is happy.
      - type: completion
        difficulty: medium
        prompt: ___ the heavy rain, the match continued. (although / despite)
        answers:
          - Despite
        mistake: Although
      - type: completion
        difficulty: medium
        prompt: Since you know the way, ___ you should drive. (so, or - for nothing)
        answers:
          - "-"
        mistake: so
      - type: completion
        difficulty: hard
        prompt: Even though the committee had rejected her first proposal, ___ she submitted another. (but, so, or - for nothing)
        answers:
          - "-"
        mistake: but
      - type: correction
        difficulty: hard
        prompt: Although solar panels are costly to install, but they reduce household bills.
        answers:
          - Although solar panels are costly to install, they reduce household bills.
          - (Although|Though|Even though|While) solar panels are costly to install, they (still|) reduce household bills.
          - Solar panels are costly to install, (but|yet) (they|) (still|) reduce household bills.
          - Solar panels reduce household bills, (although|though|even though) they are costly to install.
          - Although costly to install, solar panels reduce household bills.
      - type: completion
        difficulty: hard
        prompt: The ceremony was postponed ___ a sudden shortage of electricity. (because / because of)
        answers:
          - because of
        mistake: because
      - type: completion
        difficulty: hard
        prompt: ___ the ingredients are ordinary, the flavour is remarkable. (despite / although)
        answers:
          - Although
        mistake: Despite
  - id: uncountables
    name:
      en: Uncountable nouns
      zh: 不可数名词
    level: B1
    severity: moderate
    why:
      en: Advice, information, homework, furniture and equipment take no -s and no a. They go with much and a singular verb. Chinese can count any noun with a measure word, so they feel countable.
      zh: advice、information、homework、furniture、equipment 等不加 -s，也不用 a，要搭配 much 和单数动词。汉语名词加上量词都能数，所以容易把它们当成可数名词。
    use:
      en: Talk about advice, information, luggage or equipment.
      zh: 谈论建议、信息、行李或设备。
    application:
      prompt:
        en: Give a traveller some tips, using advice, luggage and information.
        zh: 用 advice、luggage 和 information 给旅行者一些提示。
      model: 'My advice is simple: do not take much luggage. You can get information at the station.'
    exercises:
      - type: completion
        difficulty: easy
        prompt: I have a lot of ___ tonight. (homework)
        answers:
          - homework
        mistake: homeworks
        hint:
          en: Can you count this noun in English?
          zh: 这个名词在英语里可数吗？
      - type: completion
        difficulty: easy
        prompt: How ___ money do you need? (many / much)
        answers:
          - much
        mistake: many
        hint:
          en: We count coins. Do we say "two moneys"?
          zh: 硬币可以数，money 这个词可数吗？
      - type: correction
        difficulty: easy
        prompt: We need some informations.
        answers:
          - We need some information.
          - We need (some|some pieces of|a piece of|) information.
        hint:
          en: Look at the end of the noun.
          zh: 看看名词的词尾。
      - type: reordering
        difficulty: easy
        prompt: of / a piece / I need / paper
        answers:
          - I need a piece of paper.
        mistake: I need paper of a piece.
        hint:
          en: The measure comes before the material.
          zh: 表示量的词放在前面。
      - type: completion
        difficulty: medium
        prompt: The news ___ very good today. (are / is)
        answers:
          - is
        mistake: are
      - type: correction
        difficulty: medium
        prompt: They bought some new furnitures.
        answers:
          - They bought some new furniture.
          - They bought (some|) new (pieces of|items of|) furniture.
          - They bought a new piece of furniture.
          - They bought some (pieces|items) of new furniture.
      - type: translation
        difficulty: medium
        prompt:
          zh: 我需要一些建议。(need, some, advice)
        answers:
          - I need some advice.
          - I need (some|some pieces of|a few pieces of|a little|a bit of|) advice.
        mistake: I need some advices.
      - type: completion
        difficulty: medium
        prompt: She gave me two pieces of ___. (advice)
        answers:
          - advice
        mistake: advices
      - type: completion
        difficulty: hard
        prompt: All the ___ in the laboratory must be inspected twice a year. (equipment)
        answers:
          - equipment
        mistake: equipments
      - type: completion
        difficulty: hard
        prompt: There is very ___ evidence that the treatment prevents infection. (few / little)
        answers:
          - little
        mistake: few
      - type: correction
        difficulty: hard
        prompt: Passengers must not leave their baggages unattended on the platform.
        answers:
          - Passengers must not leave their baggage unattended on the platform.
          - Passengers must not leave (their|) (baggage|bags|luggage) unattended on the platform.
      - type: completion
        difficulty: hard
        prompt: The negotiators have made ___ progress since the conference began. (a remarkable / remarkable)
        answers:
          - remarkable
        mistake: a remarkable
  - id: ed-ing-adjectives
    name:
      en: Bored or boring
      zh: -ed 与 -ing 形容词
    level: B1
    severity: critical
    why:
      en: An -ed adjective says how someone feels; an -ing adjective describes what causes the feeling. Chinese 无聊 covers both, but "I am boring" means that you bore other people.
      zh: -ed 形容词表示人的感受，-ing 形容词描述引起这种感受的人或事。汉语的“无聊”两种意思都有，但 I am boring 的意思是“我这个人很无趣”。
    use:
      en: Say how you felt and what caused the feeling.
      zh: 说说你的感受以及引起这种感受的事。
    application:
      prompt:
        en: Describe a film or a trip, and how it made you feel.
        zh: 描述一部电影或一次旅行，以及它带给你的感受。
      model: The trip was tiring, but the views were amazing. I was never bored.
    exercises:
      - type: completion
        difficulty: easy
        prompt: I am ___ with this old game. (boring / bored)
        answers:
          - bored
        mistake: boring
        hint:
          en: Is this the feeling or its cause?
          zh: 这里说的是感受，还是引起感受的原因？
      - type: completion
        difficulty: easy
        prompt: The match is very ___. (excited / exciting)
        answers:
          - exciting
        mistake: excited
        hint:
          en: Can a match have feelings?
          zh: 比赛自己会有感受吗？
      - type: correction
        difficulty: easy
        prompt: I am very interesting in learning to swim.
        answers:
          - I am very interested in learning to swim.
          - I am (very|) interested in learning (how|) to swim.
        hint:
          en: Look at the ending of the adjective.
          zh: 看看形容词的词尾。
      - type: reordering
        difficulty: easy
        prompt: boring / the film / was / very
        answers:
          - The film was very boring.
          - Was the film very boring?
        mistake: The film very was boring.
        hint:
          en: Start with the thing that causes the feeling.
          zh: 从引起感受的事物说起。
      - type: completion
        difficulty: medium
        prompt: We were ___ to hear that she had left. (surprise)
        answers:
          - surprised
        mistake: surprising
      - type: translation
        difficulty: medium
        prompt:
          zh: 我对音乐感兴趣。(interest…, music)
        answers:
          - I am very interested in music.
          - I am (very|) interested in music.
          - I (have|take|have got) an interest in music.
          - Music (interests|is interesting to) me.
          - I find music interesting.
        mistake: I am interesting in music.
      - type: correction
        difficulty: medium
        prompt: The ghost story was so frightened that I could not sleep.
        answers:
          - The ghost story was so frightening that I could not sleep.
          - The ghost story was so (frightening|scary|terrifying) (that|) I could not sleep.
          - The ghost story frightened me so much (that|) I could not sleep.
          - I was so frightened (by the ghost story|) (that|) I could not sleep.
      - type: completion
        difficulty: medium
        prompt: Standing up all day is really ___. (tire)
        answers:
          - tiring
          - tiresome
        mistake: tired
      - type: completion
        difficulty: hard
        prompt: Forgetting the bride's name in the middle of my speech was extremely ___. (embarrass)
        answers:
          - embarrassing
        mistake: embarrassed
      - type: completion
        difficulty: hard
        prompt: The researchers were deeply ___ with the outcome of the experiment. (disappoint)
        answers:
          - disappointed
        mistake: disappointing
      - type: correction
        difficulty: hard
        prompt: The visitors were fascinating by the ancient bronze masks.
        answers:
          - The visitors were fascinated by the ancient bronze masks.
          - The visitors were fascinated (by|with) the ancient bronze masks.
          - The ancient bronze masks (fascinated|were fascinating to) the visitors.
      - type: completion
        difficulty: hard
        prompt: His habit of interrupting his colleagues during presentations is extremely ___. (irritate)
        answers:
          - irritating
        mistake: irritated
  - id: present-perfect
    name:
      en: Present perfect or past simple
      zh: 现在完成时与一般过去时
    level: B1
    severity: moderate
    why:
      en: Use have or has with a past participle for a time that reaches up to now, and the past simple for a finished time. Chinese 了 and 过 do not draw this line.
      zh: 一直延续到现在的时间用“have/has + 过去分词”，已经结束的时间用一般过去时。汉语的“了”和“过”不作这种区分，所以容易混用。
    use:
      en: Say what you have done so far, or how long something has lasted.
      zh: 说说你到目前为止做过什么，或某事持续了多久。
    application:
      prompt:
        en: Say how long you have studied English and when you started.
        zh: 说说你学英语多久了，是什么时候开始的。
      model: I have studied English for six years. I started when I was twelve.
    exercises:
      - type: completion
        difficulty: easy
        prompt: I have ___ this film twice. (see)
        answers:
          - seen
        mistake: saw
        hint:
          en: You need the third form of the verb.
          zh: 这里要用过去分词。
      - type: completion
        difficulty: easy
        prompt: She has worked here ___ 2020. (since / for)
        answers:
          - since
        mistake: for
        hint:
          en: Is this a starting point or a length of time?
          zh: 这是时间的起点，还是一段时间？
      - type: correction
        difficulty: easy
        prompt: He has went home.
        answers:
          - He has gone home.
          - He (has gone|went|had gone) home.
        hint:
          en: Check the form after has.
          zh: 检查 has 后面的动词形式。
      - type: reordering
        difficulty: easy
        prompt: ever / you / been / have / to Xi'an
        answers:
          - Have you ever been to Xi'an?
          - Have you been to Xi'an ever?
        mistake: Have ever you been to Xi'an?
        hint:
          en: A question starts with the helping verb and the subject.
          zh: 问句以助动词和主语开头。
      - type: completion
        difficulty: medium
        prompt: We ___ each other since primary school, and we are still friends. (know)
        answers:
          - have known
        mistake: know
      - type: correction
        difficulty: medium
        prompt: I have lost my keys yesterday.
        answers:
          - I lost my keys yesterday.
          - I (lost|had lost) my keys yesterday.
          - Yesterday I lost my keys.
          - I have lost my keys.
      - type: translation
        difficulty: medium
        prompt:
          zh: 我已经在这里住了三年了。(live, here, for)
        answers:
          - I have lived here for three years.
          - I have (already|now|) (lived|been living) here (for|) (three|3) years (now|already|).
          - For (three|3) years (now|) I have (lived|been living) here.
        mistake: I live here for three years.
      - type: completion
        difficulty: medium
        prompt: When ___ your first job? (did you start / have you started)
        answers:
          - did you start
        mistake: have you started
      - type: completion
        difficulty: hard
        prompt: Since the bridge opened, the island's population ___, and it is still growing. (double)
        answers:
          - has doubled
          - has been doubling
        mistake: doubles
      - type: completion
        difficulty: hard
        prompt: The company ___ its first overseas branch a decade ago. (establish)
        answers:
          - established
        mistake: has established
      - type: correction
        difficulty: hard
        prompt: My grandfather is collecting rare stamps ever since he retired.
        answers:
          - My grandfather has been collecting rare stamps ever since he retired.
          - My grandfather (has been collecting|has collected|had been collecting|had collected) rare stamps (ever|) since he retired.
          - Ever since he retired, my grandfather (has been collecting|has collected) rare stamps.
      - type: completion
        difficulty: hard
        prompt: I ___ this laptop for five years, and it still works perfectly. (have had / have bought)
        answers:
          - have had
        mistake: have bought
  - id: prepositions
    name:
      en: Prepositions after verbs and adjectives
      zh: 动词、形容词与介词的搭配
    level: B2
    severity: moderate
    why:
      en: Many words take a fixed preposition (depend on), and some take none (discuss). Translating 对, 和 or 在 word for word picks the wrong one, so learn each word with its partner.
      zh: 很多词有固定的介词搭配（depend on），有些则不带介词（discuss）。逐字翻译“对”“和”“在”容易选错，要连同介词一起记。
    use:
      en: Say what something depends on, leads to or changes by.
      zh: 说明某事取决于什么、导致什么或变化了多少。
    application:
      prompt:
        en: Explain what success in an exam depends on, and what stress can lead to.
        zh: 说明考试成功取决于什么，压力会导致什么。
      model: Success depends on regular practice. Stress can lead to poor sleep, which has an effect on memory.
    exercises:
      - type: completion
        difficulty: easy
        prompt: It depends ___ the weather.
        answers:
          - "on"
          - upon
        mistake: of
        hint:
          en: The same word follows rely.
          zh: rely 后面也用这个词。
      - type: completion
        difficulty: easy
        prompt: She is married ___ a doctor. (with / to)
        answers:
          - to
        mistake: with
        hint:
          en: Do not translate 和 directly.
          zh: 不要直译“和”。
      - type: correction
        difficulty: easy
        prompt: I often listen music.
        answers:
          - I often listen to music.
          - I listen to music often.
          - I often hear music.
        hint:
          en: The verb needs a partner.
          zh: 这个动词后面缺一个词。
      - type: reordering
        difficulty: easy
        prompt: at / is / good / she / chess
        answers:
          - She is good at chess.
          - Is she good at chess?
          - At chess she is good.
        mistake: She is at chess good.
        hint:
          en: The preposition follows the adjective.
          zh: 介词跟在形容词后面。
      - type: completion
        difficulty: medium
        prompt: We need to discuss ___ the budget. (about, on, or - for nothing)
        answers:
          - "-"
        mistake: about
      - type: correction
        difficulty: medium
        prompt: Smoking is harmful of your health.
        answers:
          - Smoking is harmful to your health.
          - Smoking is (harmful to|harmful for|bad for) your health.
          - Smoking harms your health.
      - type: translation
        difficulty: medium
        prompt:
          zh: 我们正在等公交车。(wait, the bus)
        answers:
          - We are waiting for the bus.
          - We are (now|) waiting (for|on) (the|a|our) bus (now|right now|).
        mistake: We are waiting the bus.
      - type: completion
        difficulty: medium
        prompt: Sales rose ___ 20 units, from 100 to 120. (by / to)
        answers:
          - by
        mistake: to
      - type: completion
        difficulty: hard
        prompt: The closure of the mine had a devastating effect ___ the local economy.
        answers:
          - "on"
          - upon
        mistake: to
      - type: completion
        difficulty: hard
        prompt: Many graduates lack ___ the practical experience that employers demand. (of, for, or - for nothing)
        answers:
          - "-"
        mistake: of
      - type: correction
        difficulty: hard
        prompt: Poor ventilation can contribute for the spread of infectious diseases.
        answers:
          - Poor ventilation can contribute to the spread of infectious diseases.
          - Poor ventilation can contribute (to|towards|toward) the spread of infectious diseases.
      - type: completion
        difficulty: hard
        prompt: Private vehicles accounted ___ nearly half of all emissions in the region.
        answers:
          - for
        mistake: of
  - id: relative-clauses
    name:
      en: Relative clauses
      zh: 定语从句
    level: B2
    severity: moderate
    why:
      en: A relative clause follows its noun, and who, which or that replaces the pronoun inside it. Chinese puts the description first, with 的, so learners drop the linking word or keep an extra it.
      zh: 定语从句放在名词后面，who、which、that 代替从句中的代词。汉语用“的”把修饰语放在名词前，所以容易漏掉关系词或多留一个代词。
    use:
      en: Identify a person, thing or place by adding a clause.
      zh: 用从句说明是哪个人、哪样东西或哪个地方。
    application:
      prompt:
        en: Describe a person who helped you and a place where you like to study.
        zh: 描述一个帮助过你的人和一个你喜欢去学习的地方。
      model: The teacher who helped me most was Ms Gao. The library where I study has a roof garden, which I love.
    exercises:
      - type: completion
        difficulty: easy
        prompt: I know a man ___ speaks six languages. (who / he)
        answers:
          - who
        mistake: he
        hint:
          en: The word must join two clauses.
          zh: 这个词要能连接两个分句。
      - type: completion
        difficulty: easy
        prompt: This is the town ___ I was born. (where / which)
        answers:
          - where
        mistake: which
        hint:
          en: Think of "I was born there".
          zh: 想想 I was born there 这句话。
      - type: correction
        difficulty: easy
        prompt: This is the book that I bought it.
        answers:
          - This is the book that I bought.
          - This is the book (that|which|) I bought.
          - This is the book, and I bought it.
          - I bought this book.
        hint:
          en: The object appears twice.
          zh: 宾语出现了两次。
      - type: reordering
        difficulty: easy
        prompt: who / I have / can fly a plane / a friend
        answers:
          - I have a friend who can fly a plane.
        mistake: I have who can fly a plane a friend.
        hint:
          en: The description follows the noun.
          zh: 修饰语放在名词后面。
      - type: completion
        difficulty: medium
        prompt: She is the writer ___ novel won the prize.
        answers:
          - whose
        mistake: who
      - type: correction
        difficulty: medium
        prompt: The woman which lives next door is a vet.
        answers:
          - The woman who lives next door is a vet.
          - The woman (who lives|that lives|living|) next door is a vet.
      - type: translation
        difficulty: medium
        prompt:
          zh: 你做的蛋糕很好吃。(the cake, make, delicious)
        answers:
          - The cake that you made is very delicious.
          - The (cake|cakes) (that|which|) you (made|make|have made|baked) (is|was|are|were|tastes|tasted) (very|really|) delicious.
        mistake: You made the cake is delicious.
      - type: completion
        difficulty: medium
        prompt: My laptop, ___ I bought last year, has already broken. (that / which)
        answers:
          - which
        mistake: that
      - type: completion
        difficulty: hard
        prompt: The firm interviewed forty applicants, none of ___ had the necessary qualifications. (them / whom)
        answers:
          - whom
        mistake: them
      - type: completion
        difficulty: hard
        prompt: The reservoir dried up completely, ___ forced the authorities to ration water. (which / it)
        answers:
          - which
        mistake: it
      - type: correction
        difficulty: hard
        prompt: The proposal that the committee rejected it last spring has been revised.
        answers:
          - The proposal that the committee rejected last spring has been revised.
          - The proposal (that|which|) the committee rejected last spring has been revised.
      - type: completion
        difficulty: hard
        prompt: Nobody yet knows the extent to ___ automation will reshape the profession.
        answers:
          - which
        mistake: that
  - id: conditionals
    name:
      en: Conditionals
      zh: 条件句与虚拟语气
    level: B2
    severity: moderate
    why:
      en: After if, use the present for a real future, the past for an unreal present, and had with a participle for an unreal past. Chinese 如果 covers all three with no change to the verb.
      zh: if 从句中，真实的将来用现在时，与现在事实相反用过去式，与过去事实相反用“had + 过去分词”。汉语都用“如果”，动词不变，所以容易混淆。
    use:
      en: Say what will, would or would have happened under a condition.
      zh: 说明在某种条件下将会、可能会或本来会发生什么。
    application:
      prompt:
        en: Say what you would do with a free year, and how one past choice could have turned out differently.
        zh: 说说如果有一年空闲你会做什么，再说说过去的某个选择本来可能有什么不同的结果。
      model: If I had a free year, I would cycle across Asia. If I had studied art, I would have moved to Hangzhou.
    exercises:
      - type: completion
        difficulty: easy
        prompt: If it ___ tomorrow, we will stay in. (will rain / rains)
        answers:
          - rains
        mistake: will rain
        hint:
          en: Which tense follows if for a real future?
          zh: 真实条件句的 if 从句用什么时态？
      - type: completion
        difficulty: easy
        prompt: If I ___ you, I would wait. (be)
        answers:
          - were
          - was
        mistake: am
        hint:
          en: This is not real, so step back one tense.
          zh: 这不是事实，时态要往前推一步。
      - type: correction
        difficulty: easy
        prompt: If I am a bird, I would fly.
        answers:
          - If I were a bird, I would fly.
          - If I (were|was) a bird, I (would|could) fly.
          - Were I a bird, I would fly.
          - If I am a bird, I (will|can) fly.
          - I would fly if I (were|was) a bird.
        hint:
          en: The condition is imaginary.
          zh: 这个条件是想象出来的。
      - type: reordering
        difficulty: easy
        prompt: I had time / if / help you / I would
        answers:
          - If I had time, I would help you.
          - I would help you if I had time.
          - I would, if I had time, help you.
        mistake: If I would help you, I had time.
        hint:
          en: Keep would out of the condition.
          zh: would 不放在条件从句里。
      - type: completion
        difficulty: medium
        prompt: If she had a garden, she ___ roses. (will grow / would grow)
        answers:
          - would grow
        mistake: will grow
      - type: completion
        difficulty: medium
        prompt: If we had left earlier, we would ___ the train yesterday. (catch)
        answers:
          - have caught
        mistake: catch
      - type: translation
        difficulty: medium
        prompt:
          zh: 如果我是你，我会去。(if, were, go)
        answers:
          - If I were you, I would go.
          - If I (were|was) you, I would go (there|).
          - I would go (there|) if I (were|was) you.
          - Were I you, I would go (there|).
        mistake: If I am you, I will go.
      - type: completion
        difficulty: medium
        prompt: You won't pass unless you ___ harder. (work / will work)
        answers:
          - work
        mistake: will work
      - type: completion
        difficulty: hard
        prompt: If the engineers ___ the cables last winter, the collapse would never have happened. (inspect)
        answers:
          - had inspected
          - had been inspecting
        mistake: inspect
      - type: completion
        difficulty: hard
        prompt: If I had accepted that scholarship ten years ago, I ___ in Edinburgh now. (will be living / would be living)
        answers:
          - would be living
        mistake: will be living
      - type: correction
        difficulty: hard
        prompt: If the government had acted sooner, the epidemic will not have spread so widely.
        answers:
          - If the government had acted sooner, the epidemic would not have spread so widely.
          - If the government had acted sooner, the epidemic (would|might|could|may) not have spread so widely.
          - Had the government acted sooner, the epidemic would not have spread so widely.
          - If the government had acted sooner, the epidemic would never have spread so widely.
      - type: completion
        difficulty: hard
        prompt: I wish I ___ the contract more thoroughly before I signed it last month. (read, past perfect)
        answers:
          - had read
        mistake: have read
