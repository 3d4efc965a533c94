# A rule is a line: what to find, `=>`, and what is to replace the words between [ and ]. Earlier rules win.
#
# Each element stands for one word, and tests its features: `a|b` is either, `a&b` both, `!a|b` neither, and `?`, `*`
# or `+` repeats it. `( … / … )` groups, `(= … )` and `(! … )` look ahead, and <name> is one of the `parts`.
#
#   word @lemma $list       The word in lower case, any form of a lemma, and a list or swap of words.yaml
#   SG PL COUNT             It can be a singular noun, a plural, or a singular that is always countable
#   BASE S3 PAST PART ING   It can be that form of a verb
#   PLAIN ER EST SHORT      It can be that form of an adjective; it has a form in -er
#   NOUN VERB ADJ ADV       It usually is one. With MAY in front it sometimes is, and with ONLY nearly always
#   N A FINITE MID          Here it is probably a noun, an adjective, a verb with a tense, an adverb before a verb
#   PRP CJS VVN …           The tagger's verdict, in the CLAWS5 tag set
#   ^ END , STOP MARK NAME  The start, the end, a comma, a closing mark, any mark, a word with a capital
#
# In a fix, 1 is the first marked word, -1 the last and 2: all from the second. 1.PL is a form of it, 1.noun what a swap
# makes of it, 1+2 two words joined, 1~make that verb in its form, and A is "a" or "an".
parts:
  opening: >-
    ^ ( PRP|AV0|CJS|ORD|TO0|$subordinator|nowadays|today|yesterday|last|every|overall !MARK* , )?
    and|but|so|nowadays|now|then|today|also|therefore|however|sometimes|thus|overall|$linking?
  start: >-
    <opening> / $subordinator&!how|why|where / , and|but|so / but / $thinking|is that / think|believe|hope|thought /
    ^ $subordinator|PRP !MARK+ !MARK* !MARK* , so?
  modifiers: ( very|more|most|too? A&!FINITE )*
  phrase: $determiner|$several|all|most? ( <modifiers> N|NAME|NUMBER+ / living )
  attached: ( of|in|on|from|with|at|for|around|between <phrase> ){0,2}
  singular: >-
    ( a|an|the|this|every|each|one|$possessive <modifiers> N&SG? / A&!VERB* (! COUNT|VERB ) )
    N&SG&!$collective|$measure
  plurals: ( the|these|those|some|most|all|more|$several|$possessive / a lot of / more and more / most|some|many|all of the )? <modifiers> N&SG&!VERB? N&PL&!$measure
  anyone: $subject|people|$country / $determiner|$several <modifiers> N / A* N&PL
  # The rest of the clause has no verb, so the word before it must be one.
  verbless: (! !MARK|$subordinator|that|which|who|and|but|to|what|$subject* FINITE )
  object: $determiner|$object|to|$several|more|much|themselves|people
  # No noun follows, so the one before is the last of its phrase.
  ended: (! N|NAME|POS|OPAQUE|NUMBER|MAYNOUN&!VERB ) (! calls|shows|needs|works|looks ) (! and|or|,|MARK&!STOP A* N ) (! MARK&!STOP|, )
  not: not|n't
  past: yesterday / last $occasion / a|$several|one|some few? $period ago / in PASTYEAR / from PASTYEAR to PASTYEAR / between PASTYEAR and PASTYEAR
  clause: "!MARK|but|yet|so|that|and+ !MARK|but|yet|so*"
  lead: ^ ( !MARK+ , )?
signs:
  DEMAND: $demanding !MARK* that|lest
  CLEFT: do|does|did|done is|was
  ASKING: QUERY
  PAIRED: or|nor|and
  BEFORE: ^ !MARK|the|since* <past> / when i|he|she|we was|were
rules:
  - pattern: although-but
    why:
      en: English joins two clauses with one word. After "although", leave out "but".
      zh: 英语的两个分句只用一个连词：用了 although 就不再用 but。
    find: |
      <opening> even? although|though <clause> ( , !MARK|but|so+ )? , [ but ] (! also ) =>
      <opening> even? although|though <clause> [ !MARK but ] <anyone> => 1 ,
  - pattern: although-but
    why:
      en: English joins two clauses with one word. After "because" or "since", leave out "so".
      zh: 英语的两个分句只用一个连词：用了 because 或 since 就不再用 so。
    find: |
      <opening> because|since !MARK|so+ !MARK|so* , [ so|therefore ] (! that|do|does|did|is|too|much|many|far|long|, ) =>
      <opening> because|since !MARK|so+ !MARK|so* [ !MARK so ] $subject => 1 ,
  - pattern: there-is
    why:
      en: To say that something exists, use "there is" or "there are", without "have".
      zh: 表示“有、存在”用 there is 或 there are，不用 have。
    find: |
      <start> there MID? [ have|has ] ( $several / a lot of / lots / more and more / so many / some|no? A* PL ) => are
      <start> there MID? [ have|has ] a|an|no|some|much|one => is
      <start> there $modal [ have ] !PART|to|MID => be
      <start> there [ had ] $several => were
  - pattern: there-is
    why:
      en: After "there is" or "there are", a second verb needs "who" or "that".
      zh: there be 句型后面再接动词时，要加 who 或 that 引导从句。
    find: |
      there are|were ( $several|some|more / a lot of / more and more )? A* [ $person&PL MID? BASE&VERB&!PART|like ] => 1 who 2:
  - pattern: agreement
    why:
      en: After "there", the verb agrees with the noun that follows it.
      zh: there be 句型中，be 要与后面的名词保持单复数一致。
    find: |
      there [ is|was|has ] been? MID? ( so|too? many|several|numerous|fewer / lots of A* PL / a lot of A* PL / some|no|more|few|two|three|four|five? A* N&PL&!$measure <ended> ) => 1.plain
      there [ are|were ] MID? ( a|an A* N&SG&!$collective (! N|of|and|, ) END / much !ER|more|less|fewer / ( a lot of / no|some ) $mass&SG <ended> ) => 1.S3
  - pattern: present-perfect
    why:
      en: A finished time, such as "yesterday" or "two years ago", takes the past simple.
      zh: 句中有 yesterday、two years ago 等已结束的时间时，用一般过去时。
    find: |
      <start> <anyone> [ have|has|'ve PART&!been|got ] !MARK|FINITE|since|CJS|that|who|which|the|to|from|than|until* (! in ) <past> END => 2.PAST
      ^ <past> ,? <anyone> [ have|has|'ve PART&!been|got ] => 2.PAST
  - pattern: present-perfect
    why:
      en: Use "for" with a length of time, and "since" with the moment at which it began.
      zh: for 接一段时间，since 接起始的时间点。
    find: |
      [ since ] $several|SEVERAL $period&PL (! ago|before|FINITE|earlier|of|after ) => for
  - pattern: present-perfect
    why:
      en: What began in the past and still goes on takes the present perfect.
      zh: 从过去持续到现在的事，用现在完成时。
    find: |
      <start> i|we|they|you [ live|work|study|know|learn|teach ] !MARK|FINITE|CJS* since YEAR|last|childhood => have 1.PART
      <start> he|she [ lives|works|studies|knows ] !MARK|FINITE|CJS* since YEAR|last|childhood => has 1.PART
      <start> i|we|they|you [ am|are ING ] !MARK|FINITE|CJS* since YEAR|last|childhood => have been 2
  - pattern: past-tense
    why:
      en: The sentence is about a time in the past, so its verb takes the past tense.
      zh: 句子说的是过去的时间，动词要用过去式。
    find: |
      ^ ( <past> / when i|he|she|we was|were !MARK|FINITE+ (= , ) ) morning|afternoon|evening? ,? ( <anyone> ( and i )? <attached> / $possessive NAME N / there ) MID* [ BASE|S3|is|am|are|can&VERB|can&!PAST|$presenting|'s ] (! PART&!A ) => 1.PAST
      <opening> <anyone> <attached> MID* [ BASE|S3|is|am|are&VERB|$trend&!PAST|$presenting ] (! PART|ING|of ) <verbless> !MARK|FINITE|PART|CJS|that|who|which|since|than|as|until|of|about|like|what|for* (! from|in|between (! YEAR ) ) (! the ) <past> ( END / , and|but|so|yet|which ) => 1.PAST
      ^ ( <past> / when i|he|she|we was|were !MARK|FINITE+ (= , ) ) morning|afternoon|evening? ,? $subject MID* [ BASE|S3&MAYVERB&!PAST|$presenting|$auxiliary|'s|be ] => 1.PAST
      <opening> $subject MID* [ go|goes|buy|buys|see|meet|visit|come|comes|take|eat|get ] !MARK|FINITE|PART|CJS|that|who|which|since|than|as* <past> => 1.PAST
      ( <start> / <past> ,? ) $subject PAST&!BASE|$causing|$auxiliary !MARK|FINITE|TO0|CJS|that* and then? [ BASE&ONLYVERB&!PAST&BEFORE ] => 1.PAST
  - pattern: conditionals
    why:
      en: After "if" or "when", the present tense stands for the future.
      zh: if、when 引导的从句用一般现在时表示将来。
    find: |
      ^ if|when i|we|they [ will BASE&!be ] !ASKING => 2
  - pattern: verb-forms
    why:
      en: After a modal verb such as "can", "will" or "should", use the bare verb.
      zh: can、will、should 等情态动词后用动词原形。
    find: |
      !$determiner|POS|A|of|at|what $modal&!'d|ought <not>? MID* [ S3|PAST|ING|PART&VERB&!BASE|$auxiliary|ASKING ] (! FINITE ) => 1.BASE
      $subject|PL|there|government $modal&!'d|ought <not>? MID* [ S3|ING|PAST&MAYVERB&!BASE|is|was|ASKING ] => 1.BASE
      $modal&!ought not|n't MID* [ S3&MAYVERB&!BASE|ASKING|$auxiliary ] (! FINITE ) => 1.BASE
      need n't [ to BASE ] => 2
      !$determiner|POS|A|of|at $modal&!'d|ought <not>? MID* [ has ] => have
      $subject|N&!$determiner can|could|should|must|may|might|will <not>? [ to BASE&MAYVERB ] => 2
  - pattern: verb-forms
    why:
      en: After "do", "does" or "did", use the bare verb.
      zh: 助动词 do、does、did 后用动词原形。
    find: |
      do|does|did <not> MID* [ S3|PAST|PART|ING&VERB&!BASE|is|was|were ] => 1.BASE
      ^ DTQ|AVQ? do|does|did $subject [ S3|PAST&VERB&!BASE|is|was ] => 1.BASE
  - pattern: verb-forms
    why:
      en: Here "to" is part of a phrase that takes a noun or an -ing form.
      zh: 这里的 to 是介词，后面接名词或动词的 -ing 形式。
    find: |
      ( @look forward / $be|@get accustomed|addicted|devoted|committed / am|'m|@get used / in addition / when it comes / @contribute&VERB ) to [ BASE&VERB ] => 1.ING
  - pattern: verb-forms
    why:
      en: After this "to", use the bare verb.
      zh: 不定式的 to 后面用动词原形。
    find: |
      ( $toverb&VERB|@need|@plan|@hope&!@prefer|@agree / able|order|have|has|had|how|easy|difficult|hard / $objectto $object ) to [ S3|PAST|ING&VERB&!BASE ] => 1.BASE
      to [ S3|PAST&ONLYVERB&!BASE|$auxiliary|PART ] $determiner => 1.BASE
  - pattern: be-verb
    why:
      en: This verb stands by itself, without a form of "be".
      zh: 这个动词直接作谓语，前面不加 be。
    find: |
      $subject|people|PL [ am|are|'m|'re MID|very? agree|disagree|belong|depend ] => 2:
      $subject|people|PL [ am|are|'m|'re not agree|disagree|belong|depend|know|want|have|need|think ] => do not 3
      [ is MID? agree|disagree|belong|depend|depends|belongs|consist|consists ] => -1.S3
      [ is depends|belongs|consists|seems ] => 2
      he|she [ is MID? $stative|miss|love|hate&BASE&!like ] => -1.S3
      <start> i|we|they|you|people [ am|are|'m|'re MID? BASE&ONLYVERB|want|need|hope&!PART|MAYADJ ] (! by ) => 2:
      [ was|were happened|occurred|died|appeared|disappeared|existed|arrived|belonged|fluctuated|remained|became|came|went|rose|fell ] => 2
      [ is|are happened|occurred|existed|belonged|consisted|appeared ] => 2
      $modal <not>? [ be $intransitive|increase|decrease&BASE&!come|become ] (! of|in ) => 2
      have|has|had [ been happened|occurred|died|appeared|disappeared|existed|become|risen ] => 2
  - pattern: verb-forms
    why:
      en: After "have", or after "be" in the passive, use the past participle.
      zh: 完成时的 have 和被动语态的 be 后面用过去分词。
    find: |
      !to|do|does|did|$modal|what|not|n't|ever|have|has have|has|had|'ve <not>? MID* [ BASE|PAST&ONLYVERB&!PART|$auxiliary|MAYADJ ] => 1.PART
      $subject|N has|have MID* [ BASE&MAYVERB&!PART|MAYADJ|$auxiliary ] ( a lot / the|$possessive|$object&!you|it / MID END ) => 1.PART
      ( ( $modal <not>? MID? / to ) be / been|being ) MID* [ BASE|PAST&VERB&!PART|MAYADJ|$auxiliary|like|be ] (! N ) => 1.PART
      is|are|was|were|be|been MID* [ BASE|PAST&MAYVERB&!PART|MAYADJ|NOUN|$auxiliary|like ] by => 1.PART
      is|are|was|were|be|been MID* [ cause|influence|damage|use|base|design|force ] by|on|to => 1.PART
      N|NAME is|are|was|were <not>? MID* [ BASE&ONLYVERB&!PART|MAYADJ|$auxiliary|$intransitive|$active|go|CLEFT ] on|in|for|with|as|from|at => 1.PART
      <start> ( it|he|she / <singular> / <plurals> ) is|are|was|were <not>? MID* [ BASE|PAST&ONLYVERB&!PART|MAYADJ|$auxiliary|$intransitive|$active|go ] PRP|to|as|STOP => 1.PART
  - pattern: verb-forms
    why:
      en: After "be", a verb takes -ing for what is going on.
      zh: be 后面的动词表示正在进行时，要用 -ing 形式。
    find: |
      <start> ( $subject&!it / <plurals> ) is|are|was|were|am|'m|'re <not>? MID* [ BASE&VERB|study|work&!PART|MAYADJ|$auxiliary|like ] => 1.ING
      <start> ( $subject&!it / <singular> / <plurals> ) is|are|was|were|am|'m|'re <not>? MID* [ $active&BASE ] PRP|to => 1.ING
  - pattern: verb-forms
    why:
      en: After a preposition, a verb takes -ing.
      zh: 介词后面的动词要用 -ing 形式。
    find: |
      ( by|without|of|about|for|from|after|before / interested in / good at / focus|insist|keep on ) [ BASE&ONLYVERB&!PART|MAYADJ|$auxiliary|be ] (! FINITE|MARK ) => 1.ING
      ( by|without / instead of / interested in / good at / such as ) [ BASE&VERB|use|study|play|work&!PART|MAYADJ ] $determiner|$object|N|hard&!$measure => 1.ING
      @spend ( !MARK|FINITE|to|PRP|the ){0,4} time|hours|days|years [ to BASE&MAYVERB&!NOUN|get|make|ensure ] => 2.ING
      @spend ( !MARK|FINITE|to|PRP|the ){0,4} time|hours|days|years [ play|watch|do|study|read|use|learn ] => 1.ING
      @have no|some|great? difficulty|trouble [ to BASE ] => 2.ING
  - pattern: verb-forms
    why:
      en: This verb is followed by an -ing form.
      zh: 这个动词后面接 -ing 形式。
    find: |
      $subject|MID|$modal|n't|not|to|PL $ingverb&!ING|@practice|PART&MAYVERB [ to BASE&MAYVERB ] => 2.ING
      @enjoy|@avoid [ to BASE&MAYVERB ] => 2.ING
      $subject|MID|$modal|n't|not|to|PL @enjoy|@finish|@avoid|@keep|@stop [ BASE&VERB&!PART|MAYADJ|$auxiliary ] => 1.ING
      is|are worth [ to BASE ] => 2.ING
  - pattern: verb-forms
    why:
      en: Two verbs cannot stand side by side here. The second needs "to".
      zh: 这里两个动词不能直接连用，第二个前面要加 to。
    find: |
      <start> <anyone> ( do|does|did <not> / $modal <not>? )? MID* $toverb|@like|@love&!ING|@wish|@expect|@forget|@promise|@hope [ BASE&VERB|play|study|work&!PART|MAYADJ|have|do|help|work ] (! FINITE ) => to 1
      @know|@learn|me|us|them how [ BASE&VERB&!PART|MAYADJ|$auxiliary|come|like ] (! FINITE ) => to 1
      @want|@decide|@refuse|@tend&!ING [ BASE&ONLYVERB|have|do|be&!PART ] => to 1
      $objectto&VERB|@cause|@force&!@tell|@ask me|him|us|them|people|students|children [ BASE&VERB&!PART|MAYADJ|like|$auxiliary ] => to 1
      it is|was|'s <not>? very|more|so|too|really? important|difficult|easy|necessary|hard|impossible|convenient ( for $object|PL )? [ BASE&VERB&!PART|MAYADJ|like ] => to 1
  - pattern: verb-forms
    why:
      en: After "make" or "let" and an object, use the bare verb.
      zh: make、let 加宾语后，用不带 to 的动词原形。
    find: |
      @make|@let me|him|her|us|them|people|you|students|children [ to BASE&VERB ] => 2
      @make|@let me|him|us|them|people [ S3|ING&VERB&!MAYADJ|$auxiliary ] => 1.BASE
      $modal|to help $object|PL [ ING|S3&VERB&!MAYADJ|$auxiliary|using|living|working ] => 1.BASE
      @make me|him|us|them|people [ felt|became ] => 1.BASE
  - pattern: verb-forms
    why:
      en: A verb that is the subject of a sentence takes -ing.
      zh: 动词作主语时要用 -ing 形式。
    find: |
      ( <opening> / think|believe|because that? ) [ BASE&VERB|study|work|use|travel|exercise|drive&!$thinking|$auxiliary|PART|let|suppose|imagine|assume|remember|note|please|consider|ensure|make|check|guess|tell|ask|take|pretend|like|ASKING ] ( abroad|hard / in|with|at|to? $determiner? A* N|NAME N? ) is|can|has|helps|makes => 1.ING
  - pattern: verb-forms
    why:
      en: "\"Can\" already means \"be able to\"."
      zh: can 已经表示“能够”，不再加 able to。
    find: |
      can|could|ca <not>? [ be? able to BASE ] => -1
  - pattern: be-verb
    why:
      en: An adjective cannot be the verb of a sentence. It needs a form of "be".
      zh: 形容词不能单独作谓语，前面要加 be。
    find: |
      <start> ( he|she|it|this / <singular> ) [ very|so|too|really|quite ADJ&!MAYVERB ] (! N ) <verbless> => is 1:
      <start> ( we|they / <plurals> ) [ very|so|too|really|quite ADJ&!MAYVERB ] (! N ) <verbless> => are 1:
      <start> i [ very|so|too|really|quite? ONLYADJ&!MAYVERB ] (! N ) <verbless> => am 1:
      <start> he|she|it [ ONLYADJ&!MAYVERB|MAYADV ] to|for|that|of|STOP => is 1
      <start> we|they [ ONLYADJ|far&!MAYVERB ] to|for|that|of|with|from|STOP => are 1
      this|it|there will|would|should [ the|a|an ] !MARK|FINITE|BASE&!ASKING* END => be 1
      $subject|N|there $modal&!'d|ought|ASKING <not>? [ very|more? ONLYADJ&!MAYVERB|BASE|MAYADV|ER|EST ] (! N|FINITE|BASE|A ) => be 1:
  - pattern: word-form
    why:
      en: A verb is needed here, not a noun.
      zh: 这里需要动词，不能用名词。
    find: |
      ( $subject|people|nobody|everyone|PL $modal <not>? / want|wants|order|how|able to / for $object to ) [ $verb ] => 1.verb
  - pattern: third-person-s
    why:
      en: In the present tense, a verb takes -s after he, she, it or one thing.
      zh: 一般现在时中，主语是第三人称单数时，动词要加 -s。
    find: |
      !$modal|$auxiliary|$causing|and|or|not|n't|to|as|than|need|dare he|she MID* [ BASE&MAYVERB&BEFORE&!PAST|DEMAND|be|last ] => 1.PAST
      ( !$modal|$auxiliary|$causing|and|not|n't|to|need|dare / !NAME|NP0|$subject|$person and ) he|she MID* [ BASE&MAYVERB&!PAST|DEMAND|be|last ] => 1.S3
      ( <start> / that|and|but|so ) it MID* [ BASE&MAYVERB&!PAST|DEMAND|be ] => 1.S3
      ( <start> / and ) everyone|everybody|nobody|someone|somebody|everything|this MID* [ BASE&VERB&!PAST|DEMAND|be|like|ASKING|please|MAYADJ ] <verbless> (! STOP|of|, ) => 1.S3
      <start> this MID* [ cause|help|mean|lead|show|result|make|give|allow ] <object> <verbless> => 1.S3
      <start> <singular> <attached> MID* [ BASE&ONLYVERB&!PAST|DEMAND|be|ASKING|MAYADJ ] <verbless> => 1.S3
      <start> <singular> MID* [ BASE&VERB&!PAST|DEMAND|be|ASKING|MAYADJ|like ] (= PRP|A|MID|PL ) <verbless> (! !MARK* , !MARK* FINITE ) => 1.S3
      <start> <singular> MID* [ BASE&MAYVERB&!PAST|DEMAND|be|ASKING|MAYADJ|like ] (= <object> ) (! that|to ) <verbless> (! !MARK* , !MARK* FINITE ) => 1.S3
      <start> <singular> MID* [ need|want|tend|show|seem|like|love|play|help|mean|work|live|say&!DEMAND|ASKING ] (= to|that|in|at|ING ) (! !MARK|that* FINITE ) => 1.S3
      <opening> $possessive A* $person&SG MID* [ BASE&MAYVERB&!PAST|be|ASKING ] (! FINITE|MARK ) <verbless> => 1.S3
      <opening> the A* N? chart|graph|table|diagram|map|picture|figure above|below? [ show|illustrate|compare|give|describe|present|depict|indicate ] => 1.S3
      <start> the|this A* government|company MID* [ BASE&VERB|need|plan&!PAST|be|have|ASKING|DEMAND|like ] <verbless> => 1.S3
      <opening> NAME&!PLURAL MID* [ BASE&VERB&!PAST|be|ASKING|like|have|do|$collective ] $determiner <verbless> => 1.S3
      <start> everyone|everybody|nobody [ own ] <verbless> => owns
      <start> <singular> [ sound|seem|look|remain|become&!DEMAND|ASKING ] very|more? A (! N ) <verbless> => 1.S3
      if|when|as <singular> [ $trend&BASE&!PAST|change ] , (! A* N , ) => 1.S3
      <opening> $country MID* [ BASE&ONLYVERB&!PAST|be|ASKING ] => 1.S3
      <opening> ING&MAYVERB&!including|following|according|regarding|concerning|$causing|being ( abroad / in|with|at|from? $determiner? A* N|NAME ) MID* [ help|make|give|bring|have|cause|require|allow&!ASKING ] ( <object> / become|been ) <verbless> (! !STOP* , ) => 1.S3
      !of|PRP|and a|an|every A* $person&SG who MID* [ BASE&MAYVERB&!PAST|be ] => 1.S3
      ^ $possessive A* $person&SG , who MID* [ BASE&MAYVERB&!PAST|be ] => 1.S3
      someone|everyone|anyone|somebody who MID* [ BASE&VERB&!PAST|be ] => 1.S3
  - pattern: agreement
    why:
      en: The subject is singular, so the verb must be singular too.
      zh: 主语是单数，动词也要用单数形式。
    find: |
      <start> he|she|it|this|everyone|everybody|everything|nobody MID* [ are ] => is
      <start> (! the number|amount ) <singular> <attached> MID* [ are&!PAIRED|ASKING ] => is
      ( <start> / FINITE !MARK+ and ) the cost|price|quality|use|level|rate|development of <phrase> [ are|have&!DEMAND ] => 1.S3
      <start> <singular> MID* [ are&!ASKING ] => is
      <opening> ( he|she|it|everyone / <singular> ) [ were ] (! to ) => was
      <start> the amount of $mass|water|food|time|energy+ <attached> MID* [ are|have|were ] => 1.S3
      <start> the number of <phrase> <attached> MID* [ are|were|have ] => 1.S3
      <start> one|each of the|$possessive|these <modifiers> N* PL [ are|were|have ] => 1.S3
      !of|PRP|and a|an|every A* $person&SG who [ are ] => is
  - pattern: agreement
    why:
      en: After I, you, we, they or a plural, the verb takes no -s.
      zh: 主语是 I、you、we、they 或复数名词时，动词不用第三人称单数形式。
    find: |
      <start> i [ is|are ] => am
      ( <start> i|you / !NAME|N|NUMBER we|they / <start> we|they ) MID* [ has|does ] => 1.plain
      ( <start> you|we|they / !NAME we|they ) MID* [ is|was ] => 1.plain
      ( <start> i|you|we|they / !NAME we|they ) MID* [ S3&MAYVERB&!BASE|NOUN|$auxiliary ] => 1.BASE
      <start> (! ING ) <plurals> <attached> MID* [ is|was|has|does&!ASKING ] (! a|an|the|what|one ) => 1.plain
      <start> (! ING ) <plurals> MID* [ has|does&!ASKING ] => 1.plain
      <start> (! ING ) <plurals> ( in|from|at <phrase> )? MID* [ S3&VERB&!BASE|$auxiliary|ASKING|@mean ] <verbless> => 1.BASE
      <start> (! ING ) <plurals> MID* [ S3&MAYVERB&!BASE|$auxiliary|ASKING|@mean ] (= <object> ) (! that ) <verbless> => 1.BASE
      <start> $several|some|most|these? A* $person&PL MID* [ S3&MAYVERB&!BASE|$auxiliary|ASKING|@mean ] that|about|in|with|on|at|for <verbless> => 1.BASE
      !of|A|the|$possessive|$several the|$several|some? A* $person&PL who MID* [ is|was|has|does ] => 1.plain
      !of|A|the|$possessive|$several the|$several|some? A* $person&PL who MID* [ S3&MAYVERB&!BASE|$auxiliary ] => 1.BASE
      <start> $several|some|the? A* $person&PL who BASE|are ( abroad|alone|hard|here|there / PRP? <phrase> ) MID* [ S3&VERB&!BASE|$auxiliary ] <verbless> => 1.BASE
      <opening> $several|some|the? A* $person&PL who BASE|are ( abroad|alone|hard|here|there / PRP? <phrase> ) MID* [ is|was|has|does ] <verbless> => 1.plain
      ( <start> / there are / FINITE ) the|$several|some? A* N&PL&!$measure which|that [ is|has ] (! why|to|, ) => 1.plain
  - pattern: uncountables
    why:
      en: This noun is uncountable. It has no plural, and does not go with "a" or "many".
      zh: 这是不可数名词，没有复数形式，也不与 a、many 连用。
    find: |
      [ many|few|fewer|these|those|several A* $mass&!@vocabulary|@research|@money ] <ended> => 1.much 2:-1 -1.ONE
      [ many|fewer|these|those A* @research|@money|@vocabulary ] <ended> => 1.much 2:-1 -1.ONE
      [ informations|advices|knowledges|equipments|furnitures|homeworks|houseworks|luggages|baggages|evidences|pollutions|traffics|softwares|feedbacks|garbages|rubbishes|sceneries|musics|stuffs|slangs|clothings|transportations|unemployments ] => 1.ONE
      $determiner|A|of|@do|@make [ researches|progresses ] (! $determiner ) => 1.ONE
      !such|what [ a|an A* advice|information|equipment|furniture|homework|housework|luggage|evidence|news|progress|feedback|research|weather|fun|luck ] <ended> (! A|ING|PART ) => 2:
      [ many|fewer ] time|water|food|work|pressure|damage|attention|energy|stress <ended> (! and|or ) => 1.much
  - pattern: plurals
    why:
      en: Use "many" and "fewer" with plural nouns, and "much" and "less" with uncountable ones.
      zh: 可数名词复数用 many、fewer，不可数名词用 much、less。
    find: |
      ( too|so / FINITE / ^ ) [ much ] A&!ER* N&PL&!VERB <ended> (! FINITE ) => many
      FINITE|be|have [ less ] N&PL&!VERB|$measure <ended> => fewer
  - pattern: plurals
    why:
      en: This means more than one, so the noun must be plural.
      zh: 这里指不止一个，名词要用复数。
    find: |
      !NAME|N|a|an|the|$possessive|OPAQUE|MARK|NUMBER|at $several&!these|those|SEVERAL other|different? A* job|city|school? [ N&SG&!$mass|ADJ|ADV|VERB|ING|past|time|water|food|work|pressure|damage|attention|energy|stress ] <ended> (! old|long|ING|PART|A ) => 1.PL
      PRP|FINITE|about SEVERAL [ $period|$person|dollar&SG ] <ended> (! old|long|ING|PART|A ) => 1.PL
      these|those A* [ N&SG&NOUN&!$mass|ADJ|ING ] <ended> (! ING|PART|A|$determiner ) => 1.PL
      several|three|four|five|few [ time ] <ended> => times
      many|several|these A* [ couple ] (! of ) => couples
      there are|were MID? some|also? some A* [ N&COUNT&!ADJ|ING ] <ended> => 1.PL
      with|for|from|to|between|among A&!EST|only|same|next|last|little|own|PART|ING* [ $person&COUNT&!ADJ|@graduate|@nurse|@mother|@father|@user|@boss|@child|@parent|@friend|@doctor|@kid ] <ended> (! PART|ING|A|to|$determiner ) => 1.PL
      the price|prices|cost of [ house|car|book|ticket|product ] (! N&!VERB ) => 1.PL
      $several [ year ] old (! N|A ) => years
      one of the|$possessive|these|those most|least? A|EST* N&SG? [ N&SG&!$mass|ADJ|ING|$collective|EST ] <ended> (! A|PART|ING ) => 1.PL
      ( a lot of / lots of / a large|great|small? number of / the number of / more and more / a variety of / hundreds|thousands|millions of / kinds|types of (= $person ) / most|all (= $person ) / both (= $person ) / some|other (= student|child|parent|teenager ) ) A* [ N&COUNT&!ADJ|ING ] (! N&!VERB|$trend ) (! POS|NAME|OPAQUE|and|or|MARK&!STOP|, ) (! PL ) => 1.PL
      ( $several|all|different ) [ kind|type|sort ] of => 1.PL
      $several|some|most|all|both of the|$possessive A* [ $person&COUNT ] (! N&!VERB ) (! POS|NAME ) => 1.PL
      some A+ [ N&COUNT&!ADJ|ING ] END => 1.PL
      the EST|large|total number of [ N&COUNT&!ADJ|ING ] <ended> => 1.PL
      <start> A&!EST|only|same|next|last|first|PART|ING* [ $person|family|company|country|school|animal|car|computer&SG&!@mother|@father|@boss|@doctor|@user|@man|@woman|@reader|school|$plural ] $modal|are|have|were&!ASKING => 1.PL
      <opening> [ $person&COUNT&!@mother|@father|@boss|@doctor|@user ] can|should|must => 1.PL
      <start> A* [ $person&COUNT&!@mother|@father|@boss|@doctor|@teacher|@user ] MID* ( are|have|do|were|should|can / BASE&VERB|use|need&!PAST|be ) => 1.PL
  - pattern: plurals
    why:
      en: After "a", "every", "each" or "another", the noun is singular.
      zh: a、every、each、another 后面的名词用单数。
    find: |
      !PL|we|they|you|them every|each|another A* [ N&PL&NOUN&!$plural ] <ended> => 1.SG
      every|each [ people|children ] (! POS ) => 1.SG
      a|an very? A&!MAYNOUN|good|great|further|mere|full|whole* [ N&PL&ONLYNOUN&!people ] <ended> (! A|PART|ING|VERB ) => 1.SG
      a|an very? good|great [ N&PL&ONLYNOUN&!people ] <ended> (! A|PART|ING|VERB ) => 1.SG
  - pattern: plurals
    why:
      en: Use "this" with a singular noun and "these" with a plural.
      zh: this 接单数名词，these 接复数名词。
    find: |
      ( PRP|PRF / <opening> / BASE&!$causing|$thinking|do|$objectto ) [ this ] A* N&PL&ONLYNOUN <ended> => these
  - pattern: plurals
    why:
      en: This word takes no -s here.
      zh: 这个词在这里不加 -s。
    find: |
      $several|one [ hundreds|thousands|millions|billions|percents ] (! of|and|upon ) => 1.ONE
      [ childrens|womens|mens ] (! N ) => 1.ONE
      ( many|some|most|more|young|old / lot|lots|number|majority|percentage|proportion of ) [ peoples ] => people
      with|to|help|than [ other ] END => others
      [ others ] people|countries|things|students|ways|cities|subjects => other
  - pattern: comparatives
    why:
      en: A short adjective takes -er or -est, and a long one "more" or "most", but never both.
      zh: 短的形容词加 -er 或 -est，长的用 more 或 most，两者不能同时用。
    find: |
      !and|the|any|no|some|many|few|one [ more ER&ADJ|better|faster|harder&!PLAIN|NOUN ] (! N ) => 2
      [ most EST&!PLAIN|NOUN ] => 2
      [ more and more $short ] (! N|A ) => -1.ER and -1.ER
      !and [ more $short ] (! N|A|MARK&!STOP|, ) (! than A ) => 2.ER
      the [ most $short ] => 2.EST
      [ very ] ER|better|worse|more&ADJ|more|better&!PLAIN|NOUN than|STOP => much
      $be|@become much? [ $short ] than => 1.ER
      is|are|was|were [ ONLYADJ&!ER|SHORT|different|other|better|worse ] than => more 1
      ER|more|less&!PLAIN|NOUN ADJ? [ then ] $determiner|before|me|him|them|us|others|ever <verbless> => than
  - pattern: ed-ing-adjectives
    why:
      en: The -ed form says how someone feels, and the -ing form what causes the feeling.
      zh: -ed 形容词表示人的感受，-ing 形容词表示事物令人如何。
    find: |
      ( i am|was|'m / $subject|people|PL&!it $modal? MID? @feel / @make me|us|them|him|people feel? ) <not>? very|so|really|quite|more? [ $felt ] (! N|$determiner|$object|A|ING ) => 1.felt
      $be <not>? very|so|really|more? [ interesting ] in (! that|$determiner|itself|many|some ) => interested
      ( it|this|that / film|movie|book|story|game|class|job|trip|news|lesson ) is|was|'s very|so|really|quite [ $feeling ] (! in|by ) => 1.feeling
      a|an very? [ bored|interested|excited|amazed ] film|movie|book|story|game|job|trip|experience|thing|place|day => 1.feeling
  - pattern: word-order
    why:
      en: In English, "very" cannot stand before a verb.
      zh: very 不能直接修饰动词。
    find: |
      $subject|PL [ very ] much? @like|@love|@enjoy|@want|@miss|@hate|@hope|@need|@agree&!ING => really
  - pattern: word-order
    why:
      en: A question inside a sentence has the word order of a statement.
      zh: 宾语从句用陈述句语序。
    find: |
      @know|@wonder|@understand|me|@ask what|where|why|how|when [ can|should|will|could|is|are i|we|you|he|she|they ] => 2 1
      @know|@wonder|@understand|me what|where|why|how|when [ do i|we|you|they ] => 2
  - pattern: word-order
    why:
      en: Here the words stand in another order in English.
      zh: 英语里这几个词的顺序不同。
    find: |
      ^ only in|by !MARK|FINITE|that|who|which+ [ we|they|people|you can|will ] => 2 1
      $subject|PL [ also|always|never can|should|will ] BASE&!be|do|have => 2 1
      [ a such ] A|N => such A
      $be <not>? [ enough ONLYADJ ] to|for|STOP => 2 1
      <opening> [ i and $possessive A* $person ] => 3: and I
  - pattern: verb-forms
    why:
      en: To say "not" with this verb, use "do not" or "does not".
      zh: 实义动词的否定要用 do not 或 does not。
    find: |
      ( <start> / and ) i|we|they|you|people [ not|no ] BASE|S3&VERB|@like|@need&!PART|ASKING|$auxiliary => do not
      <start> he|she|it [ not|no ] BASE&VERB|like|need&!PART|ASKING => does not
      [ how to do ] END => what to do
  - pattern: word-form
    why:
      en: To say how something happens, use an adverb.
      zh: 修饰动词要用副词。
    find: |
      $trend&!ING|@grow|@fall very? [ $manner&!good|healthy ] (! N|A|ING ) (! and|or|, A ) => 1.LY
      fell|grew very? [ dramatic|rapid|sharp|significant|slight|steady|gradual ] (! N|A ) => 1.LY
      @speak|@drive|@work|@learn|@communicate|@study|@write&!PL NAME? very|more? [ $manner&!slow|quick ] END => 1.LY
      $modal <not>? [ $manner&!slow|clear|correct ] BASE&VERB => 1.LY
  - pattern: word-form
    why:
      en: An adjective is needed here.
      zh: 这里需要形容词。
    find: |
      ( very|so|too|quite|extremely / $be|@become|@feel more|really / @make $determiner? life|lives|it more ) [ $adjective ] <ended> (! than|PART|ING|A ) => 1.adjective
      ( i|we|they|you|he|she is|are|am|was|were / @become|@feel|@stay / $modal|to be ) <not>? [ loneliness|success|health|convenience|confidence|safety|patience|independence|importance|worry ] <ended> (! PART|ING|A ) => 1.adjective
      it is|'s|was <not>? [ convenience|importance|difficulty|danger|benefit|harm|safety ] to|for => 1.adjective
      [ $attribute&!@nature ] development|growth|problem|problems|crisis|issue|issues|pollution|values|people|person|way|ways|life => 1.attribute
      a|an [ dramatically|rapidly|sharply|significantly|slightly|steadily|gradually ] increase|decrease|rise|fall|drop|growth|decline|change => 1.unly
      $be|@become ( very|more|so / more and more ) [ easily|quickly|happily|carefully|seriously ] to|for|STOP|, => 1.unly
  - pattern: word-form
    why:
      en: A noun is needed here.
      zh: 这里需要名词。
    find: |
      $possessive&!her [ $noun&!safe ] (! N|A|and|or|,|ING|NAME|one|ones|MAYNOUN|OPAQUE|MARK&!STOP ) => 1.noun
      the|a A? [ $noun&!safe ] of => 1.noun
      a|good|right|wrong|economic [ choose|decide|develop|grow ] (! $determiner|to|$object ) => 1.noun
  - pattern: pronouns
    why:
      en: This pronoun needs another form here.
      zh: 这里要用代词的另一种形式。
    find: |
      @help|@let|@make|@give|@teach|@allow|with|to|of&!PAST|PL [ we|they|he|she ] (! FINITE&!VVB ) (! MID|who|or|all ) (= to|MARK|$determiner|PRP|A|BASE&!have|do|need|want|know|think|use|like|love ) => 1.me
      PRP|PRF&!as|like|than [ they ] own|ONLYNOUN (! FINITE|$determiner ) => their
      <opening> [ me and $possessive A* $person ] FINITE|BASE => 3: and I
      [ theirselves|themself|theirself ] => themselves
      we !MARK|$subject* [ ourself ] => ourselves
  - pattern: relative-clauses
    why:
      en: Use "who" for people and "which" or "that" for things.
      zh: 指人用 who，指物用 which 或 that。
    find: |
      ( <start> / are ) $determiner|$several? A* $person [ which ] FINITE|BASE => who
      everything|all|something|things|thing|anything [ what ] $subject => that
  - pattern: prepositions
    why:
      en: This word takes another preposition.
      zh: 这个词要搭配另一个介词。
    find: |
      @depend|@rely|@concentrate|dependent MID? [ of|in|from|to|at ] (! part|large|turn|some|least|all|a|order ) => on
      ( $subject|$modal|to @focus / based ) [ at|to ] (! BASE|NAME|the|some|a ) => on
      $be|@become|@get <not>? very|more|so|really|MID? interested [ on|about|for|at|of|with ] => in
      $be <not>? very|so|really? good|bad [ in|on ] ( math|maths|English|sports|mathematics|physics|music / ING&VERB ) => at
      good|bad [ to ] $possessive? health|environment|eyes|body|society => for
      harmful|similar [ with ] => to
      @get|$be married [ with ] $determiner|him|her|NAME (! child ) => to
      @have|has a|an|no|some|little? very? A* @effect|@impact|@influence [ to|for|at ] (! BASE&VERB ) (! example|instance|all|least ) => on
      afraid|proud|aware|capable|ashamed [ about|from|with|on ] => of
      different [ with|of ] $determiner|$object|other|others|NAME => from
      responsible|famous [ of|about ] => for
      satisfied|familiar [ about|of ] => with
      @arrive [ to ] the|a? school|station|airport|hotel|office|work|university|restaurant|destination => at
      @arrive [ to|at ] $country => in
      @participate|@succeed|@specialize|@specialise [ on|at|to ] ING|$determiner&!the => in
      @pay more|much|close|no|little|enough? attention [ on|in|at|for|about ] (! class|school|all|least|a ) => to
      @spend&!ING ( !MARK|FINITE|to|PRP|the ){0,4} money [ for|in|to ] (! BASE|$determiner|NAME|order|example ) => on
      @suffer [ of ] => from
      @consist [ from|with ] => of
      @belong [ for ] => to
      @lead|@contribute [ for ] => to
      @listen [ at ] music|me|him|them|us => to
      @prevent $object|PL [ to BASE ] => from 2.ING
      @insist [ to BASE ] => on 2.ING
      capable [ to BASE ] => of 2.ING
      the|a|main|one|another @reason [ of ] this|that|ING => for
      the|a|best|one @solution [ of|about ] this|the|these A* @problem|@issue => to
      an|a A* increase|decrease|rise|drop|decline [ of|on ] ( the number|amount|price|use / sales|population|prices ) => in
      @see|@watch|shown|@appear !MARK|FINITE? [ in ] television|Tv <ended> => on
      @take care [ about|for ] $possessive|the|$object => of
      @agree|@disagree [ to|about ] this|that|the|$possessive @opinion|@view|@statement|@idea => with
      @compare&PART [ than ] => with
      the same N? [ with|like|than ] mine|yours|ours|theirs|before|that => as
      angry [ to|on ] me|him|her|them|us => with
      @prefer N|ING+ [ than ] N|ING => to
      addicted [ in|on|with ] => to
      @graduate&VERB|graduate [ in|at ] $possessive|a? university|college|school <ended> => from
  - pattern: prepositions
    why:
      en: This phrase has another preposition.
      zh: 这个短语要用另一个介词。
    find: |
      [ in|at ] the other hand , => on
      [ in|at ] the contrary , => on
      [ on|from|for|to ] my opinion , => in
      <opening> [ in|on ] my point of view => from
      [ according to me ] => in my opinion
      [ in ] the internet <ended> => on
      [ in|at ] $weekday (! POS|N&!morning|afternoon|evening ) => on
      [ at|on ] $month (! NUMBER|the|ORD|POS|NAME|N|CRD ) => in
      [ at|on ] PASTYEAR ,|STOP => in
      [ at|on ] the morning|afternoon|evening ,|STOP => in
      [ in ] night ,|STOP => at
      [ in ] the same time ,|STOP => at
      [ in ] the age of NUMBER|CRD => at
      [ in|on ] some extent => to
      ^ [ at ] conclusion => in
      @live|@study|@work|born [ at|on ] $country (! NAME|POS|N ) => in
      @go|@travel|@come !MARK|FINITE* [ by a|the $vehicle ] END => by 3
      [ by ] foot END => on
  - pattern: prepositions
    why:
      en: No preposition is needed here.
      zh: 这里不需要介词。
    find: |
      [ @discuss|@mention|@emphasize|@emphasise|@consider&VERB|mention about|on ] (! NUMBER|CRD|page|a|average|$weekday|NAME|OPAQUE ) => 1
      $subject|$modal|to|MID|not|n't [ @contact|@marry with ] => 1
      $subject|$modal|to|MID|not|n't|PL [ lack|lacks|lacked of ] (! course ) => 1
      [ despite|besides of ] => 1
      $subject|$modal|to [ @trust on ] => 1
      [ @go for shopping|swimming ] <ended> => 1 3
      [ @go|@come|@return|@get|@arrive|back to|at home ] <ended> (! of ) => 1 3
      [ @go|@travel|@study|@live|@work|@move to|in abroad|there|overseas ] (! N|A|being|FINITE ) => 1 3
      [ @go to shopping|swimming|fishing|camping|hiking ] <ended> => 1 3
      [ @enter into|to ] the|a? university|college|room|classroom|school|building => 1
      $subject|$modal|to|MID [ @affect|@influence on ] $determiner|$object|people => 1
      [ @reach&VERB to|at ] NUMBER|$possessive|a => 1
      [ in|on|at last|next ] $occasion&!time ,|STOP => 2
      [ in nowadays ] (! N ) => 2
      [ most|some|many of ] people|students|children|countries|young|parents => 1
      [ @tell|@ask|@help&VERB|help to ] me|him|us|them => 1
      $modal [ benefit to|for ] => 1
      $subject|$modal|to [ @face with ] => 1
  - pattern: prepositions
    why:
      en: A preposition is missing here.
      zh: 这里缺少介词。
    find: |
      [ @listen ] ( music|me|him|them|us|it|$possessive|the|songs|radio ) (! FINITE ) => 1 to
      [ @wait&VERB ] ( me|him|them|us / the|a bus|train|taxi ) => 1 for
      [ @depend|@rely&!ING ] the|$possessive|$object => 1 on
      [ @go|@come|@travel&!PL ] ( school|university|college|bed|$country / the park|cinema|library|supermarket|hospital|beach|gym|museum|shop|store|zoo ) <ended> => 1 to
      [ @arrive ] $country => 1 in
      [ @arrive ] the? school|airport|station|hotel <ended> => 1 at
      [ @look&VERB ] the picture|chart|blackboard|screen|graph|photo => 1 at
      [ @agree|@disagree ] ( me|him|them|us / this|that|the|$possessive @opinion|@view|@statement|@idea (! FINITE ) ) => 1 with
      [ @explain|@reply&VERB ] me|us => 1 to
      [ @participate ] the|a|an|this|many|N => 1 in
      $subject|MID|after [ @graduate ] university|college <ended> => 1 from
      @pay more|much|close? [ attention ] the|$possessive|this|it => 1 to
      @take [ care ] $possessive|them|him|me|us|children (! FINITE ) => 1 of
      able to [ deal ] the|this|these|it|them => 1 with
      [ according ] the|this|$possessive => 1 to
      [ a lot ] N&PL|$mass&!VERB (! FINITE ) => 1 2 of
      [ @communicate ] each other => 1 with
      $subject|$modal|to [ adapt ] the|a new environment|life|culture => 1 to
  - pattern: articles
    why:
      en: This needs "the".
      zh: 这里要加定冠词 the。
    find: |
      PRP|PRF|@use|@surf|FINITE|^|,&!$determiner|by [ internet ] <ended> (! A|PART&!FINITE ) => the 1
      PRP|FINITE|@have|@use&!$determiner [ same ] N|as => the 1
      in|around|over|of [ world ] <ended> (! A|ING ) => the 1
      @protect|@pollute|@damage|@destroy|@harm|to|for|on [ environment ] <ended> => the 1
      in [ past|morning|afternoon|evening ] ,|STOP => the 1
      in|to [ countryside ] (! N&!VERB ) => the 1
      in [ past|last|next ] few|$several $period => the 1
      in|to|from|of [ $thecountry ] ( States|Kingdom|STOP|,|FINITE|PRP ) => the 1
      is|are|was|were|of [ most ONLYADJ|EST ] N => the 1 2
      is|are|was|were|of|had|has|have [ EST&ADJ|best&!PLAIN|most|least ] N&!interest|practice => the 1
      on [ other|one ] hand , => the 1
      <opening> [ number|percentage|proportion|amount ] of !MARK|FINITE+ FINITE => the 1
      <start> [ government ] should|must|needs|has|can|need|do|does|is => the 1
      @play [ piano|violin ] <ended> => the 1
      at [ end|beginning ] of => the 1
      for [ first ] time (! N ) => the 1
      @go to [ cinema|library|supermarket|gym|beach|park|zoo|airport ] <ended> => the 1
  - pattern: articles
    why:
      en: A singular countable noun needs "a", "an" or "the" before it, or else must be plural.
      zh: 单数可数名词前要有 a、an 或 the，否则应改用复数。
    find: |
      ( $subject|this|that|there|N|who <not>? is|was|am|'m / it|he|she|that 's / to|$modal be / @become ) <not>? MID? [ very|really? A&!EST|only|same|next|last|PART|ING|worth+ N&COUNT&!ADJ|ING ] <ended> (! PART|ING|A|enough ) => A 1:
      ( i|he|she is|was|am|'m|'s / to|$modal be / @become ) <not>? [ $person&COUNT&!patient|expert|adult|resident|individual ] <ended> (! of|to ) => A 1
      @play [ very? A+ role|part ] in => A 1:
      @have [ very? A&!EST|little+ effect|impact|influence ] on => A 1:
      @have|@get|@find|@buy|@need|@want|@take|@make|@build|@give|@provide|@choose|@own|@become|@use|@write|@read|@open|@see|@start|@create&VERB|need|use&!ING|PART [ very? A&!EST|only|same|next|last|little|own|PART* N&COUNT&NOUN&!ADJ|ING|$setphrase|$measure ] <ended> (! PART|ING|A|after|by|PL ) => A 1:
      @have|@get|@find|@buy|@need|@take|@make|@drive|@own&!ING [ very? A&!EST|only|same|next|last|little|own|PART* job|car|mistake|decision|house|chance|computer ] <ended> (! PART|ING|A|after|by ) => A 1:
      in|with|for|from|into|to|at|on|as [ very? A&!EST|only|same|next|last|little|own|PART|ING|MAYNOUN+ N&COUNT&NOUN&!ADJ|ING|$setphrase|$measure ] <ended> (! PART|ING|A ) => A 1:
      in [ big|small|large? city|village|company|factory|restaurant ] <ended> (! PART|ING|A|to|after|by ) => A 1:
      in [ classroom|library|park|kitchen ] <ended> (! PART|ING|A|to|after|by ) => the 1:
      there is|was [ very? A+ increase|decrease|rise|fall|drop|decline|gap|trend|problem ] <ended> => A 1:
      on [ subway|bus|train|phone|computer ] <ended> (! PART|ING|A ) => the 1
      at the beginning|end of [ period|year|day|month ] END => the 1
      is|was|'s [ very? A&!EST|only|same|next|last|first|PART|ING+ place|way|choice|opportunity ] to|for => A 1:
      !a|the|whole|A [ lot of ] => a 1 2
      for [ long ] time => a 1
      ^ as [ result ] , => a 1
      ^ as [ $person&COUNT ] , => A 1
      when|if|because [ $person&COUNT&!@mother|@father|@user ] S3&VERB => A 1
      in|to [ big|small|large town|city|village ] ,|STOP => A 1:
      such [ A* N&COUNT&NOUN&!ADJ|ING ] <ended> (! as|PART|ING|A ) => A 1:
  - pattern: articles
    why:
      en: No article is needed here.
      zh: 这里不用冠词。
    find: |
      [ the $country ] (! NAME|N|POS|A|of|that|i|we|MARK&!STOP|, ) (! and|or|ING|PART ) => 2
      @play [ the basketball|football|tennis|badminton|chess|soccer|volleyball ] <ended> => 2
      [ the|a $possessive ] N|A => 2
      in [ the modern|today society ] ,|STOP => 2:
      in [ the society|nature ] ,|STOP => 2
      <opening> [ the most ] people|students|of => 2
      in [ the recent years ] ,|STOP => 2:
      [ the another ] => 2
      @learn|@study|@speak [ the English|Chinese ] (! N|NAME|A|of|that|PART|MAYNOUN|$subject ) => 2
  - pattern: collocations
    why:
      en: English uses another word here.
      zh: 英语里这里习惯用另一个词。
    find: |
      [ @learn|@study ] ( a lot of / more|much|new|some|the|many )? A? knowledge => 1~gain
      [ @do ] a|many|some|the|few? same|A? @mistake|@decision|progress|@effort (! N|FINITE|ING ) => 1~make
      [ @make ] $possessive|the|some? homework|housework <ended> (! A|PART|more|less|fun ) => 1~do
      [ @open ] the light|lights|TV|Tv|television|radio <ended> => 1~turn on
      [ @close ] the light|lights|TV|Tv|television|radio <ended> => 1~turn off
      [ @eat|@drink ] the|some|$possessive? medicine|pills => 1~take
      [ @see|@look ] Tv|television <ended> => 1~watch
      [ @look|@see|@watch ] books|newspapers END => 1~read
      [ @say ] English|Chinese (! N|FINITE|A|NAME ) => 1~speak
      [ @say ] me|us|him|them that|to|about => 1~tell
      [ @rise ] the|$possessive price|prices|awareness|tax|taxes|children|hand => 1~raise
      [ @play ] the|$possessive? mobile? phone|phones|computer|computers <ended> => 1~use
      [ @borrow ] me|us $determiner => 1~lend
      price|prices is|are|was|were very|too|so? [ expensive ] => high
      price|prices is|are|was|were very|too|so? [ cheap ] => low
      [ big ] rain <ended> => heavy
      <opening> [ almost ] people|students|children|of => most
      $modal|to <not>? MID? [ effect ] $possessive|people|us|them|me => affect
      a|an A* [ affect ] on => effect
      is|are|was|were|be|@look|@seem [ to ] ONLYADJ|much|many&!BASE (! N ) => too
      $modal|to|not|n't [ loose ] $possessive|weight|money|interest => lose
      [ everyday ] END => every day
      !out|over|up|down|in|PL [ there ] own N => their
      <opening> [ beside ] , => besides
      <opening> [ at last ] , i think|believe|want => finally
      <start> [ even ] $subject&!i|you|he|she|we FINITE !MARK+ , => even if
      [ despite ] $subject&!it|you => although
      [ because of ] i|we|they|he|she => because
  - pattern: punctuation
    why:
      en: A comma follows this opening.
      zh: 句首的这类连接语后面要加逗号。
    find: |
      ^ [ $linking&!therefore|finally ] $subject|the|there|this|some|many|people|a|if|when|PL => 1 ,
      ^ for [ example|instance ] !MARK|of => 1 ,
      ^ in [ conclusion|addition|contrast ] $subject|the|there|this|some|many|people => 1 ,
      ^ in my [ opinion|view ] !MARK => 1 ,
      ^ on the other [ hand ] $subject|the|there|this|some|many|people|each|if => 1 ,
      ^ [ also|second|third ] $subject|the|there|that => 1 ,
      ^ as a [ result ] $subject|the|there|PL => 1 ,
  - pattern: punctuation
    why:
      en: A comma alone cannot join two sentences. Use a full stop, a semicolon or a word such as "and".
      zh: 两个完整的句子不能只用逗号连接，要用句号、分号或 and 等连词。
    find: |
      ^ ( $subject|there|this|people / the|$possessive A* N ( of A* N )? / many|some|most A* N&PL ) MID? FINITE&!$thinking|ASKING !MARK|CJS|$subordinator|CJT|$thinking|CJC|DTQ|PNQ|as|so|than|more|only|$subject&!ASKING+ [ N|A , ] i|we|they|he|she|it|this MID? FINITE&!$thinking|$presenting|@add|@explain|@write|@tell|@admit (! $thinking|$presenting ) !MARK !MARK !MARK => 1 ;
  - pattern: spelling
    why:
      en: This is written as one word.
      zh: 这应该写成一个词。
    find: |
      [ him|her|my|your|it self ] (! N|A|MARK&!STOP|, ) => 1+2
      [ them|our selves ] => 1+2
      [ home|house work ] (! N|ING ) => 1+2
      [ text book|books ] => 1+2
      ^ [ in deed ] , => 1+2
      $subject|N|^ [ some times ] FINITE|BASE|,|$subject => 1+2
      [ every|some one ] (! of|N|A|else|MARK&!STOP|, ) => 1+2
  - pattern: spelling
    why:
      en: This sounds the same as the word that is needed.
      zh: 这是同音词，这里应该用另一个。
    find: |
      ( <start> / $subordinator ) [ its ] a|an|the|not|very|so|because|too|rightly|important|easy|hard|difficult (! own|N ) => it's
      PRP|PRF&!like|as|than|for|since|until|before|after [ it 's ] own|N&!VERB|ADJ|time => its
      ( <start> / $subordinator ) [ your ] in|a|an|the|not|going (! N ) => you're
