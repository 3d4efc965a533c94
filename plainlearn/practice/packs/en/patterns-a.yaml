language: en
origin: model-written
patterns:
  - id: third-person-s
    name:
      en: Third-person -s
      zh: 第三人称单数
    level: A1
    severity: moderate
    why:
      en: After he, she, it or one person or thing, a present-tense verb ends in -s. After does, it has no -s. Chinese verbs never change, so the ending is easy to forget.
      zh: 主语是 he、she、it 或单个的人或物时，一般现在时的动词要加 -s；does 后面用原形。汉语动词不随主语变化，所以容易漏掉。
    use:
      en: Say what someone else does regularly.
      zh: 说说别人经常做的事。
    application:
      prompt:
        en: Describe a friend's usual morning in two sentences.
        zh: 用两句话描述一位朋友平常的早晨。
      model: Lin gets up at six. She walks to work.
    exercises:
      - type: completion
        difficulty: easy
        prompt: She ___ to school every day. (walk, present simple)
        answers:
          - walks
        mistake: walk
        hint:
          en: Who is the subject?
          zh: 主语是第几人称？
      - type: completion
        difficulty: easy
        prompt: My father ___ two dogs now. (have)
        answers:
          - has
          - has got
        mistake: have
        hint:
          en: The subject is one man, and this verb is irregular.
          zh: 主语是一个人，而且这个动词的变化不规则。
      - type: correction
        difficulty: easy
        prompt: He like cats.
        answers:
          - He likes cats.
          - He (likes|liked|does like) cats.
          - They like cats.
        hint:
          en: Look at the end of the verb.
          zh: 看看动词的词尾。
      - type: reordering
        difficulty: easy
        prompt: tea / drinks / my mother
        answers:
          - My mother drinks tea.
        mistake: My mother tea drinks.
        hint:
          en: Start with the person.
          zh: 先说是谁。
      - type: completion
        difficulty: medium
        prompt: Mei ___ TV every evening. (watch, present simple)
        answers:
          - watches
        mistake: watch
      - type: completion
        difficulty: medium
        prompt: My brother doesn't ___ meat. (eat)
        answers:
          - eat
        mistake: eats
      - type: correction
        difficulty: medium
        prompt: Does your sister lives in Beijing?
        answers:
          - Does your sister live in Beijing?
          - (Does|Did) your sister live in Beijing?
          - Is your sister living in Beijing?
      - type: translation
        difficulty: medium
        prompt:
          zh: 她每天喝牛奶。(drink, milk, every day)
        answers:
          - She drinks milk every day.
          - She drinks (some|) milk (every day|each day|daily).
          - (Every|Each) day she drinks (some|) milk.
        mistake: She drink milk every day.
      - type: completion
        difficulty: hard
        prompt: My cousin, a nurse at the local hospital, ___ medicine at the weekend. (study, present simple)
        answers:
          - studies
        mistake: study
      - type: completion
        difficulty: hard
        prompt: Everyone in my neighbourhood ___ the baker's name. (know, present simple)
        answers:
          - knows
        mistake: know
      - type: correction
        difficulty: hard
        prompt: These days my uncle repairs bicycles and sell them at the market.
        answers:
          - These days my uncle repairs bicycles and sells them at the market.
          - These days my uncle repairs bicycles (and sells|to sell|and is selling) (them|) at the market.
          - My uncle repairs bicycles and sells them at the market these days.
          - These days my uncle repairs and sells bicycles at the market.
      - type: completion
        difficulty: hard
        prompt: Our neighbour likes vegetables, but her husband ___ them. (not like, present simple)
        answers:
          - does not like
          - dislikes
        mistake: don't like
  - id: plurals
    name:
      en: Plural nouns
      zh: 名词复数
    level: A1
    severity: moderate
    why:
      en: For more than one, a countable noun changes, usually by adding -s. In Chinese the number does all the work and the noun stays the same.
      zh: 可数名词表示不止一个时要变复数，通常加 -s。汉语只靠数词和量词表示数量，名词不变，所以容易漏掉。
    use:
      en: Say how many people or things there are.
      zh: 说出人或物的数量。
    application:
      prompt:
        en: Name three kinds of things in your bag, with numbers.
        zh: 说出你包里的三种东西，并说明数量。
      model: I have two books, three pens and four keys in my bag.
    exercises:
      - type: completion
        difficulty: easy
        prompt: I have two ___. (brother)
        answers:
          - brothers
        mistake: brother
        hint:
          en: One, or more than one?
          zh: 是一个，还是不止一个？
      - type: completion
        difficulty: easy
        prompt: We need three ___. (box)
        answers:
          - boxes
        mistake: box
        hint:
          en: After x, the ending has two letters.
          zh: 以 x 结尾的词要加两个字母。
      - type: correction
        difficulty: easy
        prompt: She has four cat.
        answers:
          - She has four cats.
          - She (has|has got) four cats.
          - She has (a|one) cat.
        hint:
          en: Look at the word after the number.
          zh: 看看数词后面的词。
      - type: reordering
        difficulty: easy
        prompt: apples / want / two / I
        answers:
          - I want two apples.
        mistake: I want apples two.
        hint:
          en: The number goes before the thing.
          zh: 数词放在名词前面。
      - type: completion
        difficulty: medium
        prompt: My aunt has three ___. (child)
        answers:
          - children
        mistake: childs
      - type: completion
        difficulty: medium
        prompt: China has many big ___. (city)
        answers:
          - cities
        mistake: city
      - type: correction
        difficulty: medium
        prompt: I brush my tooths every morning.
        answers:
          - I brush my teeth every morning.
          - Every morning I brush my teeth.
      - type: translation
        difficulty: medium
        prompt:
          zh: 我有五本书。(have, book)
        answers:
          - I have five books.
          - I (have|have got|own) (five|5) books.
        mistake: I have five book.
      - type: completion
        difficulty: hard
        prompt: One of my ___ works at the airport as an engineer. (classmate)
        answers:
          - classmates
        mistake: classmate
      - type: completion
        difficulty: hard
        prompt: Please put all these ___ in the drawer beside the cooker. (knife)
        answers:
          - knives
        mistake: knifes
      - type: correction
        difficulty: hard
        prompt: Several womans are waiting outside the library.
        answers:
          - Several women are waiting outside the library.
      - type: completion
        difficulty: hard
        prompt: Every ___ on this train has a ticket and a seat number. (passenger)
        answers:
          - passenger
        mistake: passengers
  - id: he-she
    name:
      en: He, she, his and her
      zh: he 和 she 的区别
    level: A1
    severity: critical
    why:
      en: Use he, him and his for a man or boy, and she, her and hers for a woman or girl. In Chinese 他 and 她 sound the same, so they are easy to swap.
      zh: 男性用 he、him、his，女性用 she、her、hers。汉语的“他”和“她”读音相同，所以容易说混。
    use:
      en: Talk about a man and a woman without repeating their names.
      zh: 谈论一位男性和一位女性，不重复他们的名字。
    application:
      prompt:
        en: Write two sentences about a man you know and two about a woman.
        zh: 用两句话写你认识的一位男性，再用两句话写一位女性。
      model: My uncle is a cook. He loves his job. My aunt is a driver. Her bus is red.
    exercises:
      - type: completion
        difficulty: easy
        prompt: This is my mother. ___ is a doctor. (she / he)
        answers:
          - She
        mistake: He
        hint:
          en: Is the person a man or a woman?
          zh: 这个人是男性还是女性？
      - type: completion
        difficulty: easy
        prompt: I have a brother. ___ name is Tao. (his / her)
        answers:
          - His
        mistake: Her
        hint:
          en: Whose name is it?
          zh: 这是谁的名字？
      - type: translation
        difficulty: easy
        prompt:
          zh: 她是我的老师。(my teacher)
        answers:
          - She is my teacher.
        mistake: He is my teacher.
        hint:
          en: Look at the left side of the first character.
          zh: 看看第一个字的偏旁。
      - type: reordering
        difficulty: easy
        prompt: her / he / knows
        answers:
          - He knows her.
        mistake: Her knows he.
        hint:
          en: Which word can be a subject?
          zh: 哪个词可以作主语？
      - type: completion
        difficulty: medium
        prompt: That is my grandfather. I visit ___ on Sundays. (her / him)
        answers:
          - him
        mistake: her
      - type: completion
        difficulty: medium
        prompt: Mr Wang is married. ___ wife is a pilot. (his / her)
        answers:
          - His
        mistake: Her
      - type: correction
        difficulty: medium
        prompt: My sister is ten, and he is a happy girl.
        answers:
          - My sister is ten, and she is a happy girl.
          - My sister is (ten|10), and (she is|) a happy girl.
          - My brother is (ten|10), and he is a happy boy.
      - type: completion
        difficulty: medium
        prompt: My daughter made this cake by ___. (himself / herself)
        answers:
          - herself
        mistake: himself
      - type: completion
        difficulty: hard
        prompt: My niece forgot to bring a coat, so her uncle lent ___ his jacket. (her / him)
        answers:
          - her
        mistake: him
      - type: completion
        difficulty: hard
        prompt: My aunt bought that umbrella for herself yesterday, so it is ___. (hers / his)
        answers:
          - hers
        mistake: his
      - type: correction
        difficulty: hard
        prompt: My grandmother is a careful woman, but yesterday she cut himself with a knife.
        answers:
          - My grandmother is a careful woman, but yesterday she cut herself with a knife.
          - My grandmother is a careful woman, but she cut herself with a knife yesterday.
      - type: completion
        difficulty: hard
        prompt: My nephew phoned his mother because ___ needed her advice. (she / he)
        answers:
          - he
        mistake: she
  - id: be-verb
    name:
      en: When to use be
      zh: be 动词的用法
    level: A1
    severity: moderate
    why:
      en: An adjective needs am, is or are; a present simple verb does not. Chinese says 我很忙 without 是, so learners drop be, or add it where it does not belong.
      zh: 形容词作表语要用 am、is 或 are；一般现在时的实义动词前不用。汉语说“我很忙”不用“是”，所以容易漏掉 be，或在不该用时加上。
    use:
      en: Say how someone is and what they like or do.
      zh: 说说某人怎么样、喜欢什么或做什么。
    application:
      prompt:
        en: Say how you feel today and one thing you like.
        zh: 说说你今天感觉怎么样，再说一样你喜欢的东西。
      model: I am very happy today. I like sunny weather.
    exercises:
      - type: completion
        difficulty: easy
        prompt: I ___ very hungry now. (be)
        answers:
          - am
        mistake: be
        hint:
          en: Choose the form that goes with I.
          zh: 选择与 I 搭配的形式。
      - type: correction
        difficulty: easy
        prompt: She very tall.
        answers:
          - She is very tall.
          - She (is|was|looks|seems) very tall.
          - She is tall.
        hint:
          en: Every sentence needs a verb.
          zh: 每个句子都需要动词。
      - type: reordering
        difficulty: easy
        prompt: very / is / the soup / hot
        answers:
          - The soup is very hot.
          - Is the soup very hot?
        mistake: The soup very is hot.
        hint:
          en: Subject, verb, then the description.
          zh: 先主语，再动词，最后是描述。
      - type: completion
        difficulty: easy
        prompt: ___ you tired? (are / do)
        answers:
          - Are
        mistake: Do
        hint:
          en: Is tired an action or an adjective?
          zh: tired 在这里是动作还是形容词？
      - type: correction
        difficulty: medium
        prompt: I am agree with you.
        answers:
          - I agree with you.
          - I (agree|do agree|agreed|am in agreement) with you.
      - type: translation
        difficulty: medium
        prompt:
          zh: 我们很忙。(very busy)
        answers:
          - We are very busy.
          - We are (very|really|so|) busy.
        mistake: We very busy.
      - type: completion
        difficulty: medium
        prompt: ___ your parents like music? (do / are)
        answers:
          - Do
        mistake: Are
      - type: completion
        difficulty: medium
        prompt: My son ___ afraid of dogs. (isn't / doesn't)
        answers:
          - isn't
        mistake: doesn't
      - type: completion
        difficulty: hard
        prompt: The museum will ___ tomorrow because it is a holiday. (be crowded / crowded)
        answers:
          - be crowded
        mistake: crowded
      - type: correction
        difficulty: hard
        prompt: This expensive camera is belong to my neighbour.
        answers:
          - This expensive camera belongs to my neighbour.
          - This expensive camera (belongs to my|belonged to my|does belong to my) (neighbour|neighbor).
          - This expensive camera is my (neighbour's|neighbor's).
      - type: completion
        difficulty: hard
        prompt: The passengers ___ the driver's instructions. (aren't understand / don't understand)
        answers:
          - don't understand
        mistake: aren't understand
      - type: reordering
        difficulty: hard
        prompt: careful / must / all the visitors / very / be
        answers:
          - All the visitors must be very careful.
          - Must all the visitors be very careful?
        mistake: All the visitors must very be careful.
  - id: articles
    name:
      en: A, an and the
      zh: 冠词 a、an、the
    level: A2
    severity: moderate
    why:
      en: 'A singular countable noun needs a word before it: a or an for any one, the for a known one. Things in general take no article when plural or uncountable. Chinese has no articles, so they get left out.'
      zh: 单数可数名词前要有限定词：泛指用 a 或 an，特指用 the。复数和不可数名词表示泛指时不加冠词。汉语没有冠词，所以容易漏用或误用。
    use:
      en: Introduce a thing, then mention it again.
      zh: 先引出一样东西，然后再次提到它。
    application:
      prompt:
        en: Name two things you bought, then say more about one of them.
        zh: 说出你买的两样东西，再具体说说其中一样。
      model: I bought a shirt and an umbrella. The umbrella is green.
    exercises:
      - type: completion
        difficulty: easy
        prompt: I eat ___ egg every day. (a / an)
        answers:
          - an
        mistake: a
        hint:
          en: Listen to the first sound of the next word.
          zh: 听听下一个词的第一个音。
      - type: completion
        difficulty: easy
        prompt: Look! ___ sun is going down. (a / the)
        answers:
          - The
        mistake: A
        hint:
          en: Do we both know which one?
          zh: 双方都知道指的是哪一个吗？
      - type: correction
        difficulty: easy
        prompt: He is engineer.
        answers:
          - He is an engineer.
          - He is (an|the|my|our) engineer.
        hint:
          en: A job needs a small word before it.
          zh: 职业名称前要加一个小词。
      - type: reordering
        difficulty: easy
        prompt: a / has / bike / she / new
        answers:
          - She has a new bike.
        mistake: She has new a bike.
        hint:
          en: The article goes before the adjective.
          zh: 冠词放在形容词前面。
      - type: completion
        difficulty: medium
        prompt: We waited for half ___ hour. (an / a)
        answers:
          - an
        mistake: a
      - type: completion
        difficulty: medium
        prompt: My brother plays ___ basketball after school. (a, the, or - for nothing)
        answers:
          - "-"
        mistake: the
      - type: correction
        difficulty: medium
        prompt: This is best film I have ever seen.
        answers:
          - This is the best film that I have ever seen.
          - This is the best (film|movie) (that|) I have ever seen.
      - type: translation
        difficulty: medium
        prompt:
          zh: 她是一名护士。(nurse)
        answers:
          - She is a nurse.
          - She (is|works as) a nurse.
        mistake: She is nurse.
      - type: completion
        difficulty: hard
        prompt: My cousin teaches chemistry at ___ university near the coast. (an / a)
        answers:
          - a
        mistake: an
      - type: completion
        difficulty: hard
        prompt: I ordered a salad and a pizza. The pizza was delicious, but ___ salad was too salty. (a, the, or - for nothing)
        answers:
          - the
        mistake: "-"
      - type: correction
        difficulty: hard
        prompt: Last summer my grandparents travelled across United States by train.
        answers:
          - Last summer my grandparents travelled across the United States by train.
          - Last summer my grandparents (travelled|traveled) across the United States by train.
          - My grandparents (travelled|traveled) across the United States by train last summer.
      - type: completion
        difficulty: hard
        prompt: People often say that money cannot buy ___ happiness. (a, the, or - for nothing)
        answers:
          - "-"
        mistake: the
  - id: past-tense
    name:
      en: The past simple
      zh: 一般过去时
    level: A2
    severity: moderate
    why:
      en: A finished past action needs a past verb, even beside a word like yesterday. After did, use the base form. Chinese shows the past with time words or 了 and leaves the verb alone.
      zh: 过去的动作要用过去式，即使句中已有 yesterday；did 后面用原形。汉语用时间词或“了”表示过去，动词不变，所以容易忘记。
    use:
      en: Tell what happened at a past time.
      zh: 讲述过去某个时间发生的事。
    application:
      prompt:
        en: Write three things you did last weekend.
        zh: 写出你上周末做的三件事。
      model: Last Saturday I visited my aunt. We made dumplings and watched a film.
    exercises:
      - type: completion
        difficulty: easy
        prompt: I ___ my aunt yesterday. (visit, past simple)
        answers:
          - visited
        mistake: visit
        hint:
          en: This verb takes the regular ending.
          zh: 这个动词是规则变化。
      - type: completion
        difficulty: easy
        prompt: We ___ to the zoo last Sunday. (go, past simple)
        answers:
          - went
        mistake: go
        hint:
          en: This verb becomes a quite different word.
          zh: 这个动词的过去式与原形完全不同。
      - type: correction
        difficulty: easy
        prompt: I am ill yesterday.
        answers:
          - I was ill yesterday.
          - I (was|felt|got|fell|became) (ill|sick) yesterday.
          - Yesterday I was (ill|sick).
          - I am ill today.
        hint:
          en: Does the verb match the time word?
          zh: 动词和时间词一致吗？
      - type: reordering
        difficulty: easy
        prompt: not / did / come / he
        answers:
          - He did not come.
          - Did he not come?
        mistake: He not did come.
        hint:
          en: The negative word follows the helping verb.
          zh: 否定词放在助动词后面。
      - type: completion
        difficulty: medium
        prompt: Did you ___ the match last night? (see)
        answers:
          - see
        mistake: saw
      - type: correction
        difficulty: medium
        prompt: She didn't went to work last Monday.
        answers:
          - She did not go to work last Monday.
          - She (did not go|never went) to work last Monday.
          - Last Monday she did not go to work.
      - type: translation
        difficulty: medium
        prompt:
          zh: 我昨天买了一本书。(buy, a book, yesterday)
        answers:
          - I bought a book yesterday.
          - I bought (a|one) book yesterday.
          - Yesterday I bought (a|one) book.
        mistake: I buy a book yesterday.
      - type: completion
        difficulty: medium
        prompt: He opened the door, ___ off his shoes and sat down. (take)
        answers:
          - took
        mistake: take
      - type: completion
        difficulty: hard
        prompt: The thief ran out of the gallery, but a guard chased him and ___ him at the gate. (catch)
        answers:
          - caught
        mistake: catched
      - type: completion
        difficulty: hard
        prompt: The audience stood up and ___ for five minutes when the concert ended. (clap, one word)
        answers:
          - clapped
        mistake: clap
      - type: correction
        difficulty: hard
        prompt: Two years ago a storm hit our village and breaks many windows.
        answers:
          - Two years ago a storm hit our village and broke many windows.
          - Two years ago a storm hit our village (and broke|and it broke|breaking) many windows.
          - A storm hit our village two years ago and broke many windows.
      - type: completion
        difficulty: hard
        prompt: The ferry ___ on time last Friday because of the thick fog. (not leave, past simple)
        answers:
          - did not leave
        mistake: didn't left
  - id: there-is
    name:
      en: There is and have
      zh: there be 与 have
    level: A2
    severity: moderate
    why:
      en: Use there is or there are to say that something exists, and have to say who owns it. Chinese uses 有 for both, which leads to "there have".
      zh: 表示“存在”用 there is 或 there are，表示“拥有”用 have。汉语都用“有”，所以容易说成 there have。
    use:
      en: Say what there is in a place.
      zh: 说说某个地方有什么。
    application:
      prompt:
        en: Say what there is in your street, in two sentences.
        zh: 用两句话说说你住的街上有什么。
      model: There is a small bakery in my street. There are also two banks.
    exercises:
      - type: completion
        difficulty: easy
        prompt: There ___ a cat in the garden. (is / has)
        answers:
          - is
        mistake: has
        hint:
          en: Does anyone own something in this sentence?
          zh: 这句话说的是“拥有”还是“存在”？
      - type: completion
        difficulty: easy
        prompt: There ___ five people in my family now. (be)
        answers:
          - are
        mistake: have
        hint:
          en: One person, or several?
          zh: 是一个人还是几个人？
      - type: correction
        difficulty: easy
        prompt: There has a problem.
        answers:
          - There is a problem.
          - There (is|was|has been) a problem.
          - (I|We|They|You) have a problem.
          - (He|She|It) has a problem.
        hint:
          en: Which verb says that something exists?
          zh: 哪个动词表示“存在”？
      - type: reordering
        difficulty: easy
        prompt: a bank / there / near here / is
        answers:
          - There is a bank near here.
          - Near here there is a bank.
          - Is there a bank near here?
          - There is, near here, a bank.
          - Is there, near here, a bank?
        mistake: Near here a bank there is.
        hint:
          en: Put the place last.
          zh: 把地点放在最后。
      - type: translation
        difficulty: medium
        prompt:
          zh: 桌子上有一本书。(there, book, table)
        answers:
          - There is a book on the table.
          - There is (a|one) book on the (table|desk).
          - On the (table|desk) (there|) is (a|one) book.
          - (A|One) book is on the (table|desk).
        mistake: There has a book on the table.
      - type: completion
        difficulty: medium
        prompt: ___ any milk in the fridge? (has there / is there)
        answers:
          - Is there
        mistake: Has there
      - type: completion
        difficulty: medium
        prompt: There ___ a lot of cars on the road yesterday. (be)
        answers:
          - were
        mistake: had
      - type: completion
        difficulty: medium
        prompt: My grandparents ___ a small farm. (there are / have)
        answers:
          - have
        mistake: there are
      - type: completion
        difficulty: hard
        prompt: There will ___ a fireworks display by the harbour tomorrow evening. (be / have)
        answers:
          - be
        mistake: have
      - type: correction
        difficulty: hard
        prompt: There have many ancient temples in this province.
        answers:
          - There are many ancient temples in this province.
          - There (are|were|have been) many ancient temples in this province.
          - This province has many ancient temples.
          - In this province there are many ancient temples.
          - (They|We) have many ancient temples in this province.
      - type: completion
        difficulty: hard
        prompt: There are hundreds of tourists ___ outside the palace right now. (wait)
        answers:
          - waiting
          - (who|that) are waiting
        mistake: wait
      - type: completion
        difficulty: hard
        prompt: There used to ___ a factory on this corner, but now it is a playground. (be / have)
        answers:
          - be
        mistake: have
  - id: question-order
    name:
      en: Word order in questions
      zh: 疑问句的语序
    level: A2
    severity: moderate
    why:
      en: A question puts the question word first, then a helping verb, then the subject. Inside another sentence, it keeps statement order. Chinese asks questions without moving any words.
      zh: 疑问句的语序是：疑问词、助动词、主语；嵌在别的句子里时用陈述语序。汉语提问不改变语序，所以容易照搬。
    use:
      en: Ask for information.
      zh: 向别人询问信息。
    application:
      prompt:
        en: Ask a new classmate three questions.
        zh: 向一位新同学提三个问题。
      model: Where do you live? What music do you like? Can you tell me when your birthday is?
    exercises:
      - type: reordering
        difficulty: easy
        prompt: you / where / live / do
        answers:
          - Where do you live?
        mistake: Where you do live?
        hint:
          en: Question word, helping verb, subject, verb.
          zh: 疑问词、助动词、主语、动词。
      - type: completion
        difficulty: easy
        prompt: How old ___? (are you / you are)
        answers:
          - are you
        mistake: you are
        hint:
          en: This is a direct question.
          zh: 这是直接提问。
      - type: correction
        difficulty: easy
        prompt: Why you are late?
        answers:
          - Why are you late?
          - Why (are|were) you late?
          - How come you are late?
        hint:
          en: Two words must change places.
          zh: 有两个词要交换位置。
      - type: completion
        difficulty: easy
        prompt: What time ___ get up? (do you / you)
        answers:
          - do you
        mistake: you
        hint:
          en: Does this question need a helping verb?
          zh: 这个问句需要助动词吗？
      - type: translation
        difficulty: medium
        prompt:
          zh: 你为什么学英语？(why, study, English)
        answers:
          - Why do you study English?
          - Why do you (study|learn) English?
          - Why are you (studying|learning) English?
          - Why did you (study|learn) English?
        mistake: Why you study English?
      - type: correction
        difficulty: medium
        prompt: Where you bought that hat?
        answers:
          - Where did you buy that hat?
          - Where did you (buy|get) that hat?
      - type: reordering
        difficulty: medium
        prompt: this coat / how much / cost / does
        answers:
          - How much does this coat cost?
        mistake: How much this coat does cost?
      - type: completion
        difficulty: medium
        prompt: When ___ visit us? (she can / can she)
        answers:
          - can she
        mistake: she can
      - type: completion
        difficulty: hard
        prompt: Excuse me, could you tell me where ___? (the nearest pharmacy is / is the nearest pharmacy)
        answers:
          - the nearest pharmacy is
        mistake: is the nearest pharmacy
      - type: correction
        difficulty: hard
        prompt: Do you know what time does the exhibition open?
        answers:
          - Do you know what time the exhibition opens?
          - Do you know (what time|when|at what time) the exhibition (opens|will open|is open|is opening|opened)?
          - What time does the exhibition open?
      - type: reordering
        difficulty: hard
        prompt: have / how long / been waiting / the passengers / for their luggage
        answers:
          - How long have the passengers been waiting for their luggage?
        mistake: How long the passengers have been waiting for their luggage?
      - type: completion
        difficulty: hard
        prompt: The receptionist asked me how many nights ___ to stay. (I wanted / did I want)
        answers:
          - I wanted
        mistake: did I want
