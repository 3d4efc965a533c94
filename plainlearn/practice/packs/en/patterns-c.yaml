language: en
origin: model-written
patterns:
  - id: participle-clauses
    name:
      en: Participle clauses
      zh: 分词短语
    level: C1
    severity: moderate
    why:
      en: "A participle clause shares the main clause's subject: -ing if the subject acts, a past participle if it is acted on. Chinese strings plain verbs together and often leaves the passive unmarked."
      zh: 分词短语的逻辑主语就是主句的主语：主动用 -ing，被动用过去分词。汉语可以连用几个动词，被动也常不加标记，所以容易用错形式。
    use:
      en: Add a cause, result or background with a participle clause.
      zh: 用分词短语补充原因、结果或背景。
    application:
      prompt:
        en: Describe a building and a visit to it, using two participle clauses.
        zh: 用两个分词短语描述一座建筑和一次参观。
      model: Built entirely of wood, the tower has stood for centuries. Having climbed to the top, we sat down to admire the view.
    exercises:
      - type: completion
        difficulty: easy
        prompt: ___ tired, I went to bed. (feel, as a participle)
        answers:
          - Feeling
          - Having felt
        mistake: Feel
        hint:
          en: The subject does this, at the same time.
          zh: 这是主语同时发出的动作。
      - type: completion
        difficulty: easy
        prompt: ___ in 1900, the house is very old. (build, as a participle)
        answers:
          - Built
          - Having been built
          - Being built
        mistake: Building
        hint:
          en: Did the house do it, or was it done to the house?
          zh: 房子是动作的发出者还是承受者？
      - type: correction
        difficulty: easy
        prompt: Having finish my work, I left.
        answers:
          - Having finished my work, I left.
          - (Having finished|After finishing|After having finished|Finishing|On finishing|After I finished|When I finished|When I had finished|Once I had finished|Upon finishing|After I had finished) my work, I left.
          - I left, having finished my work.
          - I finished my work and (then|) left.
        hint:
          en: Which form follows have?
          zh: have 后面用什么形式？
      - type: reordering
        difficulty: easy
        prompt: what to say / knowing / not / he left
        answers:
          - Not knowing what to say, he left.
          - He left, not knowing what to say.
          - Knowing not what to say, he left.
          - He left, knowing not what to say.
        mistake: Not what to say knowing, he left.
        hint:
          en: The negative goes before the participle.
          zh: 否定词放在分词前面。
      - type: completion
        difficulty: medium
        prompt: ___ from the air, the fields look like a chessboard. (see, as a participle)
        answers:
          - Seen
          - When seen
          - If seen
        mistake: Seeing
      - type: correction
        difficulty: medium
        prompt: Comparing with last year, prices are higher.
        answers:
          - Compared with last year, prices are higher.
          - (Compared|In comparison|By comparison|When compared) (with|to) last year, prices are higher.
          - Prices are higher compared (with|to) last year.
          - Prices are higher than last year.
          - Compared (with|to) last year's, prices are higher.
      - type: translation
        difficulty: medium
        prompt:
          zh: 做完作业后，她出去了。(Having…, finish, her homework, go out)
        answers:
          - Having finished her homework, she went out.
          - (Having|After having) (finished|done|completed) (doing|) her homework, she (went|has gone) (out|outside).
          - She went (out|outside), having (finished|done|completed) her homework.
          - After finishing her homework, she went out.
        mistake: Having finish her homework, she went out.
      - type: completion
        difficulty: medium
        prompt: Anyone ___ to join the course must apply by Friday. (wish, one word)
        answers:
          - wishing
        mistake: wish
      - type: completion
        difficulty: hard
        prompt: The drought ruined the harvest, thereby ___ thousands of smallholders into debt. (force)
        answers:
          - forcing
        mistake: force
      - type: completion
        difficulty: hard
        prompt: Having ___ repeatedly by regulators about the defect, the manufacturer finally recalled the vehicles. (warn)
        answers:
          - been warned
        mistake: warned
      - type: correction
        difficulty: hard
        prompt: Facing with dwindling reserves, the ministry imposed strict quotas.
        answers:
          - Faced with dwindling reserves, the ministry imposed strict quotas.
          - (Faced with|Facing|Faced by|When faced with|Being faced with|Confronted with|With|In the face of) dwindling reserves, the ministry imposed strict quotas.
      - type: completion
        difficulty: hard
        prompt: Having scrutinised the manuscript, ___. (three errors were found / the editor found three errors)
        answers:
          - the editor found three errors
          - the editor found 3 errors
        mistake: three errors were found
  - id: inversion
    name:
      en: Inversion after negative openings
      zh: 否定词开头的倒装
    level: C1
    severity: moderate
    why:
      en: When a sentence opens with never, rarely, not only or only when, the main clause takes question order. Chinese keeps its usual order after 不仅 and 只有, so the inversion gets missed.
      zh: 句子以 never、rarely、not only、only when 等开头时，主句要部分倒装。汉语在“不仅”“只有”之后语序不变，所以容易忘记倒装。
    use:
      en: Stress a point by opening with not only, rarely or only when.
      zh: 用 not only、rarely 或 only when 开头来强调观点。
    application:
      prompt:
        en: Argue for public libraries in two sentences, opening with Not only and Only when.
        zh: 分别以 Not only 和 Only when 开头，写两句话支持公共图书馆。
      model: Not only do libraries lend books, but they also offer a quiet place to work. Only when one closes do people see its value.
    exercises:
      - type: completion
        difficulty: easy
        prompt: Never ___ such a mess. (have I seen / I have seen)
        answers:
          - have I seen
        mistake: I have seen
        hint:
          en: The sentence opens with a negative word.
          zh: 句子以否定词开头。
      - type: completion
        difficulty: easy
        prompt: Not only ___ she sing, but she also dances.
        answers:
          - does
          - can
          - will
          - did
        mistake: is
        hint:
          en: Which helping verb would a question use?
          zh: 变成问句时会用哪个助动词？
      - type: correction
        difficulty: easy
        prompt: Rarely we do eat out.
        answers:
          - Rarely do we eat out.
          - We rarely (do|) eat out.
          - We (do|) eat out (only|) rarely.
          - We do rarely eat out.
        hint:
          en: Two words must change places.
          zh: 有两个词要交换位置。
      - type: reordering
        difficulty: easy
        prompt: did / only then / understand / I
        answers:
          - Only then did I understand.
          - I did understand only then.
          - I did only then understand.
          - I only then did understand.
          - Did I only then understand?
          - Did I understand only then?
        mistake: Only then I did understand.
        hint:
          en: Open with the time phrase, then use question order.
          zh: 以时间短语开头，然后用问句的语序。
      - type: completion
        difficulty: medium
        prompt: No sooner ___ sat down than the phone rang. (we had / had we)
        answers:
          - had we
        mistake: we had
      - type: correction
        difficulty: medium
        prompt: Under no circumstances you should open this door.
        answers:
          - Under no circumstances should you open this door.
          - Under no circumstances (should|must|may) you open this door.
          - You should (under no circumstances|never|not under any circumstances) open this door.
          - You should not open this door under any circumstances.
          - You should open this door under no circumstances.
      - type: translation
        difficulty: medium
        prompt:
          zh: 我从未见过这么大的狗。(Never…, see, such a big dog)
        answers:
          - Never have I seen such a big dog.
          - Never (before|in my life|) (have|had) I seen (such a big|such a large|so big a) dog (before|).
          - I (have|had) never (before|) seen such a big dog (before|).
          - Never (before|) (have|had) I seen a dog (this|that|so) (big|large) (before|).
        mistake: Never I have seen such a big dog.
      - type: completion
        difficulty: medium
        prompt: Not until she got home ___ that her bag was missing. (she noticed / did she notice)
        answers:
          - did she notice
        mistake: she noticed
      - type: completion
        difficulty: hard
        prompt: Only when ___ did the scale of the fraud become apparent. (the auditors arrived / did the auditors arrive)
        answers:
          - the auditors arrived
        mistake: did the auditors arrive
      - type: correction
        difficulty: hard
        prompt: Not only the scheme is prohibitively expensive, but it is also unworkable.
        answers:
          - Not only is the scheme prohibitively expensive, but it is also unworkable.
          - Not only is the scheme prohibitively expensive, (but it is also|it is also|but also|but it is|but it also is) unworkable (too|as well|).
          - The scheme is not only prohibitively expensive, (but also|but it is also|it is also|but) unworkable (too|as well|).
      - type: completion
        difficulty: hard
        prompt: ___ the shareholders known about the liabilities, they would have vetoed the merger. (one word)
        answers:
          - Had
        mistake: If
      - type: reordering
        difficulty: hard
        prompt: the implications / little / grasp / did / of their discovery / the researchers
        answers:
          - Little did the researchers grasp the implications of their discovery.
        mistake: Little the researchers did grasp the implications of their discovery.
  - id: long-subjects
    name:
      en: Long and abstract subjects
      zh: 长主语与主谓一致
    level: C1
    severity: moderate
    why:
      en: The verb agrees with the head of the subject, not the nearest noun, and an action as subject takes -ing. Chinese puts the head last and lets a plain verb be the subject, so both mislead.
      zh: 谓语要与主语的中心词一致，而不是与最近的名词一致；动作作主语要用 -ing 形式。汉语的中心词在最后，动词又能直接作主语，所以两处都容易出错。
    use:
      en: Open a sentence with "the number of" or with an -ing phrase.
      zh: 用 the number of 或动名词短语作主语。
    application:
      prompt:
        en: Describe a trend with "the number of", then suggest a response that starts with an -ing form.
        zh: 用 the number of 描述一个趋势，再以动名词开头提出对策。
      model: The number of cars in our cities is rising. Building more cycle lanes is one sensible response.
    exercises:
      - type: completion
        difficulty: easy
        prompt: The number of cars ___ rising. (is / are)
        answers:
          - is
        mistake: are
        hint:
          en: Which noun is the head of the subject?
          zh: 主语的中心词是哪个？
      - type: completion
        difficulty: easy
        prompt: ___ abroad is expensive. (live)
        answers:
          - Living
          - To live
          - Life
        mistake: Live
        hint:
          en: A plain verb cannot be a subject.
          zh: 动词原形不能作主语。
      - type: correction
        difficulty: easy
        prompt: The price of eggs have risen.
        answers:
          - The price of eggs has risen.
          - The price of eggs (has risen|rose|had risen|is rising|has been rising|has gone up).
          - The prices of eggs have risen.
          - Egg prices have risen.
        hint:
          en: What has gone up?
          zh: 上涨的是什么？
      - type: reordering
        difficulty: easy
        prompt: takes / languages / learning / time
        answers:
          - Learning languages takes time.
        mistake: Languages learning takes time.
        hint:
          en: The -ing form comes before its object.
          zh: 动名词放在它的宾语前面。
      - type: completion
        difficulty: medium
        prompt: A number of students ___ complained. (have / has)
        answers:
          - have
        mistake: has
      - type: translation
        difficulty: medium
        prompt:
          zh: 学生的数量正在增加。(the number of, student, increase)
        answers:
          - The number of students is increasing.
          - The number of (the|) students is (now|currently|) (increasing|rising|growing|going up|on the increase) (now|).
          - The number of students has been increasing.
        mistake: The number of students are increasing.
      - type: correction
        difficulty: medium
        prompt: Eat too much sugar is bad for your teeth.
        answers:
          - Eating too much sugar is bad for your teeth.
          - (Eating|To eat|) too much sugar is bad for your teeth.
          - It is bad for your teeth to eat too much sugar.
          - If you eat too much sugar, it is bad for your teeth.
      - type: completion
        difficulty: medium
        prompt: The effects of noise on sleep ___ well known. (are / is)
        answers:
          - are
        mistake: is
      - type: completion
        difficulty: hard
        prompt: The proportion of households that rely on fossil fuels ___ declined steadily. (have / has)
        answers:
          - has
        mistake: have
      - type: completion
        difficulty: hard
        prompt: Whether such subsidies benefit the poorest farmers ___ a matter of dispute. (remain, present simple)
        answers:
          - remains
        mistake: remain
      - type: correction
        difficulty: hard
        prompt: The rapid expansion of coastal cities have put fragile wetlands at risk.
        answers:
          - The rapid expansion of coastal cities has put fragile wetlands at risk.
          - The rapid expansion of coastal cities (has put|has been putting|put|puts|had put|is putting) fragile wetlands at risk.
          - The rapid expansions of coastal cities have put fragile wetlands at risk.
      - type: completion
        difficulty: hard
        prompt: Among the most contentious provisions of the treaty ___ the restrictions on deep-sea mining. (is / are)
        answers:
          - are
        mistake: is
