language: en
origin: model-written
texts:
  - id: two-breakfasts
    level: A1
    title: The cat with two names
    text: |
      Mei has a fat white cat. His name is Snow. Every morning he eats fish at seven. Then he goes into the garden. One day, Mei follows him. Snow walks to the next house. An old man opens the door. "Good morning, Tiger!" he says. "Here is your breakfast." Mei laughs. Now she knows why her cat is so fat!
    questions:
      - prompt: What does Snow eat at seven?
        choices:
          - Fish
          - Rice
          - Eggs
        answer: Fish
        why: '"He eats fish at seven."'
      - prompt: Who opens the door?
        choices:
          - Mei
          - A girl
          - An old man
        answer: An old man
        why: '"An old man opens the door."'
      - prompt: Why is the cat fat?
        choices:
          - He sleeps all day
          - He has two breakfasts
          - He never goes out
        answer: He has two breakfasts
        why: He eats at home, and then again at the next house.
    statements:
      - statement: The cat is white.
        answer: true
        why: '"Mei has a fat white cat."'
      - statement: The old man calls the cat Snow.
        answer: false
        why: He says, "Good morning, Tiger!"
      - statement: Mei is angry at the end.
        answer: false
        why: '"Mei laughs."'
    cloze: Mei has a white [cat]. He [eats] fish at [seven] o'clock. Then an [old] man gives him more food.
    summary:
      checklist:
        - point: Who has the cat
          look_for: [mei, girl]
        - point: Where the cat goes
          look_for: [house, man, neighbour, neighbor, next door]
        - point: Why he is fat
          look_for: [breakfast, breakfasts, twice, again, food]
      model: Mei's cat eats at home. Then he goes to the next house and eats again. He is fat because he has two breakfasts.
  - id: boat-to-school
    level: A1
    title: A boat to school
    text: |
      Tao is nine. He lives on a small island. There is no school there, so he goes to school by boat. His mother drives the boat. The trip takes twenty minutes. Tao likes to count the birds. On windy days, the boat does not go, and Tao studies in the kitchen. He does not like those days because he misses his friends.
    questions:
      - prompt: Who drives the boat?
        choices:
          - His father
          - His mother
          - His teacher
        answer: His mother
        why: '"His mother drives the boat."'
      - prompt: How long is the trip?
        choices:
          - Nine minutes
          - One hour
          - Twenty minutes
        answer: Twenty minutes
        why: '"The trip takes twenty minutes."'
      - prompt: Where does Tao study on windy days?
        choices:
          - In the kitchen
          - On the boat
          - At school
        answer: In the kitchen
        why: '"Tao studies in the kitchen."'
    statements:
      - statement: There is a school on the island.
        answer: false
        why: '"There is no school there."'
      - statement: Tao likes to count birds.
        answer: true
        why: '"Tao likes to count the birds."'
      - statement: Tao loves windy days.
        answer: false
        why: '"He does not like those days."'
    cloze: Tao lives on an [island]. He goes to school by [boat]. He likes to [count] the birds. On [windy] days, he stays at home.
    summary:
      checklist:
        - point: Where Tao lives
          look_for: [island]
        - point: How he goes to school
          look_for: [boat]
        - point: What happens on windy days
          look_for: [home, kitchen]
      model: Tao lives on an island and goes to school by boat. On windy days, he studies at home.
  - id: night-baker
    level: A1
    title: Good night at noon
    text: |
      Anna is a baker. She gets up at three in the morning. The streets are dark, but her shop is warm. She makes bread and small cakes. At six, she opens the door. The first customer is always a bus driver. He buys two cakes. At noon, Anna goes home. Her neighbours are eating lunch. "Good night!" she says.
    questions:
      - prompt: When does Anna get up?
        choices:
          - At six
          - At noon
          - At three
        answer: At three
        why: '"She gets up at three in the morning."'
      - prompt: Who is the first customer?
        choices:
          - A bus driver
          - A teacher
          - A doctor
        answer: A bus driver
        why: '"The first customer is always a bus driver."'
      - prompt: Why does Anna say "Good night"?
        choices:
          - It is dark
          - She is going to bed
          - She is going to work
        answer: She is going to bed
        why: It is noon, but her long day is over.
    statements:
      - statement: Anna's shop is warm.
        answer: true
        why: '"Her shop is warm."'
      - statement: The first customer buys bread.
        answer: false
        why: '"He buys two cakes."'
      - statement: Anna goes home at twelve o'clock.
        answer: true
        why: "\"At noon, Anna goes home.\" Noon is twelve o'clock."
    cloze: Anna is a [baker]. She gets up very [early] and [makes] bread. A bus driver buys two [cakes].
    summary:
      checklist:
        - point: Anna's job
          look_for: [baker, bread, bakes, cakes]
        - point: When she starts
          look_for: [three, "3", early]
        - point: When she goes home
          look_for: [noon, twelve, "12", lunch, midday]
      model: Anna is a baker. She gets up at three and makes bread and cakes. She goes home at noon.
  - id: wrong-suitcase
    level: A2
    title: The wrong suitcase
    text: |
      Last spring, Jun flew to another city for a job interview. At the hotel, he opened his black suitcase and got a surprise. His grey suit was not there. Inside, there were ten red noses and a pair of very big shoes.

      Jun found a phone number on the suitcase and called it. A woman answered. "I work as a clown at the children's hospital," she said, "and I can't make anyone laugh in your suit!"

      They met at the station that evening and changed suitcases. The next day, Jun told the story at his interview. The manager laughed, and Jun stopped feeling nervous. He got the job. Now there is a yellow ribbon on his suitcase.
    questions:
      - prompt: Why did Jun travel?
        choices:
          - For a holiday
          - For an interview
          - To visit a hospital
        answer: For an interview
        why: He "flew to another city for a job interview."
      - prompt: Where did he meet the woman?
        choices:
          - At the hotel
          - At the airport
          - At the station
        answer: At the station
        why: '"They met at the station that evening."'
      - prompt: Why is there probably a ribbon on his suitcase now?
        choices:
          - To help him know it is his
          - To make children laugh
          - To keep it closed
        answer: To help him know it is his
        why: He does not want to take the wrong suitcase again.
    statements:
      - statement: The woman had Jun's suit.
        answer: true
        why: She says, "I can't make anyone laugh in your suit!"
      - statement: Jun found the phone number online.
        answer: false
        why: He found it on the suitcase.
      - statement: Jun missed his interview.
        answer: false
        why: He told the story at the interview and got the job.
    cloze: Jun took the [wrong] suitcase. It belonged to a [clown]. He [called] her, and they met at the [station].
    summary:
      checklist:
        - point: The problem
          look_for: [wrong, suitcase, bag]
        - point: Whose things he had
          look_for: [clown, woman]
        - point: How it ended
          look_for: [got the job, gets the job, changed, exchanged, swapped, got a job]
      model: Jun took the wrong suitcase before an interview. It belonged to a clown. They changed suitcases, and he got the job.
  - id: library-of-things
    level: A2
    title: A library with no books
    text: |
      There is an unusual library in our town. It has no books. Instead, people borrow things that they do not need every day, such as tents, ladders and sewing machines.

      Mrs Park started it three years ago, when she was cleaning her garage. "I had a drill that I used only once a year," she says. "Then I learned that six of my neighbours had the same drill!"

      Today the library has four hundred things. Members pay ten dollars a year, and they can keep each thing for one week. They must clean it before they bring it back. In summer, the most popular thing is the ice-cream machine. You have to book it a month early.
    questions:
      - prompt: What can people borrow?
        choices:
          - Books
          - Cars
          - Tents
        answer: Tents
        why: They borrow things "such as tents, ladders and sewing machines."
      - prompt: How long can members keep a thing?
        choices:
          - One week
          - One month
          - One year
        answer: One week
        why: '"They can keep each thing for one week."'
      - prompt: What is most popular in summer?
        choices:
          - The drill
          - The ice-cream machine
          - The ladder
        answer: The ice-cream machine
        why: '"In summer, the most popular thing is the ice-cream machine."'
    statements:
      - statement: The library is free.
        answer: false
        why: '"Members pay ten dollars a year."'
      - statement: The library started three years ago.
        answer: true
        why: '"Mrs Park started it three years ago."'
      - statement: Members have to clean the things they borrow.
        answer: true
        why: '"They must clean it before they bring it back."'
    cloze: At this library, people [borrow] useful things. Mrs Park had the idea in her [garage]. Members pay ten [dollars] a year. The ice-cream machine is very [popular] in summer.
    summary:
      checklist:
        - point: What the library is for
          look_for: [borrow, lends, lend, share]
        - point: Who started it
          look_for: [park, woman]
        - point: One rule
          look_for: [week, clean, pay, ten, "10"]
      model: Mrs Park started a library where people borrow useful things. Members pay ten dollars a year and keep each thing for a week.
  - id: grandpas-soup
    level: A2
    title: Grandpa's secret soup
    text: |
      When Lili moved abroad, she missed her grandfather's tomato soup. She phoned him and asked for the recipe. "It's easy," he said. "Some tomatoes, a little salt and enough water."

      Lili tried three times, but the soup never tasted right. So on Sunday she made a video call and watched him cook. He cut the tomatoes and put them in a pan. Then he went to water his flowers and forgot about them. When he came back, the tomatoes were brown at the edges.

      "That's the secret!" Lili shouted. "You burn them a little!"

      Her grandfather was surprised. That evening, her soup was perfect. Now they cook together by video every Sunday.
    questions:
      - prompt: What did Lili miss?
        choices:
          - Her grandfather's soup
          - Her flowers
          - Her school
        answer: Her grandfather's soup
        why: "\"She missed her grandfather's tomato soup.\""
      - prompt: Why did her grandfather leave the pan?
        choices:
          - To buy salt
          - To answer the door
          - To water his flowers
        answer: To water his flowers
        why: '"He went to water his flowers."'
      - prompt: What was the secret?
        choices:
          - More salt
          - Burning the tomatoes a little
          - Using cold water
        answer: Burning the tomatoes a little
        why: '"You burn them a little!"'
    statements:
      - statement: Lili's first soup was perfect.
        answer: false
        why: She tried three times, and it never tasted right.
      - statement: Lili flew home to watch him cook.
        answer: false
        why: She made a video call.
      - statement: They now cook together every week.
        answer: true
        why: '"They cook together by video every Sunday."'
    cloze: Lili asked for a [recipe], but her soup tasted [wrong]. She [watched] her grandfather cook. He left the [tomatoes] in the pan until they were brown.
    summary:
      checklist:
        - point: What Lili wanted to make
          look_for: [soup]
        - point: How she found the answer
          look_for: [video, watched, watches, call, saw]
        - point: The secret
          look_for: [burn, burns, burned, burnt, brown, burning]
      model: Lili could not make her grandfather's soup. She watched him on a video call and saw that he burned the tomatoes a little.
  - id: bee-dance
    level: B1
    title: Directions in the dark
    text: |
      When a honeybee finds a good patch of flowers, she does not keep the news to herself. She flies back to the hive and dances.

      The bee runs forward in a straight line, shaking her body from side to side. Then she circles back and does it again. Although this looks like simple excitement, it is really a set of directions. The angle of the run tells other bees which way to fly in relation to the sun. If she runs straight up the wall of the honeycomb, the food is in the direction of the sun. The length of the run gives the distance: the longer she shakes, the farther away the flowers are.

      It is dark inside the hive, so the other bees cannot simply watch. They follow the dancer closely and feel her movements. They also pick up the smell of the flowers from her body.

      The dance is not perfect, and some bees get lost. Even so, it allows an insect with a tiny brain to describe a place that her sisters have never seen.
    questions:
      - prompt: What does the angle of the run show?
        choices:
          - The amount of food
          - The direction of the food
          - The colour of the flowers
        answer: The direction of the food
        why: The angle "tells other bees which way to fly."
      - prompt: What does a long run mean?
        choices:
          - The bee is tired
          - Rain is coming
          - The flowers are far away
        answer: The flowers are far away
        why: '"The longer she shakes, the farther away the flowers are."'
      - prompt: Why do the other bees need to feel the dance?
        choices:
          - The hive is dark
          - The dancer is too small
          - They are asleep
        answer: The hive is dark
        why: '"It is dark inside the hive."'
    statements:
      - statement: The dancer carries the smell of the flowers.
        answer: true
        why: The others "pick up the smell of the flowers from her body."
      - statement: Running straight up means "fly away from the sun".
        answer: false
        why: It means that the food is in the direction of the sun.
      - statement: Every bee that follows the dance finds the food.
        answer: false
        why: '"Some bees get lost."'
    cloze: A bee [dances] to tell others about food. The angle shows the [direction], and the length of the run shows how [far] away it is. Because the hive is [dark], the others must [feel] her movements.
    summary:
      checklist:
        - point: Why bees dance
          look_for: [food, flowers]
        - point: What the dance shows
          look_for: [direction, directions, distance, far, where, way]
        - point: How the others follow it
          look_for: [feel, feeling, touch, smell]
      model: Honeybees dance to tell each other where flowers are. The dance shows direction and distance, and the other bees feel it in the dark hive.
  - id: month-without-maps
    level: B1
    title: A month without a map
    text: |
      I had lived in my city for two years when my phone died on the way to a friend's flat. I had been there at least ten times, but I had no idea which street to take. I was so embarrassed that I decided to spend a month without using a map app.

      The first week was frustrating. I was late for work twice, and once I walked in a complete circle. Then I began to look up instead of down. I noticed that the television tower was always to the north, and that all the streets in the old town went downhill to the river. When I was lost, I asked people. One man not only showed me the way but also recommended a noodle shop, which has become my favourite.

      The month is over now, and I have started using the app again for long journeys. However, I check the route before I leave and then put the phone in my pocket. For the first time, the city feels like one place instead of a list of addresses.
    questions:
      - prompt: Why did the writer start the experiment?
        choices:
          - Getting lost on a familiar trip was embarrassing
          - A friend suggested it
          - The app was too expensive
        answer: Getting lost on a familiar trip was embarrassing
        why: The writer had been there ten times but could not find the way.
      - prompt: What helped the writer to find north?
        choices:
          - The river
          - A tower
          - The sun
        answer: A tower
        why: '"The television tower was always to the north."'
      - prompt: How does the writer use the app now?
        choices:
          - Never
          - At every corner
          - Before long journeys
        answer: Before long journeys
        why: The writer uses it for long journeys, checking the route before leaving.
    statements:
      - statement: The first week was easy.
        answer: false
        why: '"The first week was frustrating."'
      - statement: A stranger recommended a place to eat.
        answer: true
        why: One man "recommended a noodle shop."
      - statement: The writer now understands the city better.
        answer: true
        why: '"The city feels like one place."'
    cloze: After getting [lost], the writer gave up map apps for a [month]. At first it was [frustrating], and the writer was [late] for work twice. Then the writer began to [notice] the tower and the river.
    summary:
      checklist:
        - point: The experiment
          look_for: [without, stopped, gave up, no map, not use, not to use]
        - point: A difficulty
          look_for: [late, lost, frustrating, difficult, hard, circle]
        - point: The result
          look_for: [knows, know, better, understand, understands, notice, noticed, learned, learnt]
      model: The writer spent a month without a map app. It was difficult at first, but the writer learned to notice landmarks and now knows the city better.
  - id: slow-checkout
    level: B1
    title: The slowest queue in town
    text: |
      Most supermarkets try to serve customers as fast as possible. Rosa, who manages a small one near the coast, has done the opposite. Last year she opened a slow checkout, where customers can talk for as long as they like.

      She had the idea after noticing an elderly man who came in three times a day and bought one thing each time. "He wasn't forgetful," she explains. "He was lonely, and we were the only people he spoke to."

      At first, some of her staff were worried that the queue would annoy everyone. To avoid this, Rosa put up a clear sign and kept the other three checkouts fast. She expected only older people to use the new one, but she was wrong. Young parents like it because nobody minds if their children pack the bags. Foreign students come to practise the language.

      The slow checkout has not increased the shop's profits, but Rosa has no plans to close it. In fact, so many of her staff want to work there that they have to take turns.
    questions:
      - prompt: Why did the elderly man come so often?
        choices:
          - He forgot things
          - He wanted low prices
          - He wanted company
        answer: He wanted company
        why: '"He was lonely."'
      - prompt: What surprised Rosa?
        choices:
          - Younger people used the checkout too
          - Profits rose quickly
          - Nobody read the sign
        answer: Younger people used the checkout too
        why: '"She expected only older people to use the new one, but she was wrong."'
      - prompt: How do the staff feel about it now?
        choices:
          - Worried
          - Keen to work there
          - Bored
        answer: Keen to work there
        why: So many want to work there that they take turns.
    statements:
      - statement: All the checkouts in the shop are slow.
        answer: false
        why: She "kept the other three checkouts fast."
      - statement: Some customers use it for language practice.
        answer: true
        why: '"Foreign students come to practise the language."'
      - statement: Rosa is going to close the slow checkout.
        answer: false
        why: '"Rosa has no plans to close it."'
    cloze: Rosa [manages] a supermarket. She opened a slow [checkout] after meeting a [lonely] man. It has not increased her [profits], but her staff take [turns] to work there.
    summary:
      checklist:
        - point: What Rosa opened
          look_for: [slow, checkout]
        - point: Why she did it
          look_for: [lonely, loneliness, talk, alone, company]
        - point: Who uses it
          look_for: [parents, students, older, elderly, young, old]
      model: Rosa opened a slow checkout so that lonely customers could talk. Older people, parents and students all use it, and she plans to keep it.
  - id: desire-paths
    level: B2
    title: The paths nobody planned
    text: |
      Look at almost any park from above and you will see two networks of paths. One is paved and was drawn by a designer. The other consists of narrow strips of bare earth, worn into the grass by people who wanted to go somewhere else. Planners call these desire paths.

      They form through a simple process. One walker cuts a corner, flattening the grass slightly. The next, noticing the faint line, feels permitted to follow it. Each journey makes the route more visible, which in turn attracts more feet. Nobody intends to create a path, yet one appears.

      Authorities tend to respond in one of two ways. Some treat the shortcut as damage and put up fences, only to find that a new trail soon curves around them. Others regard it as free research. A few have even delayed paving a new site until its users have shown where they want to walk.

      The second approach is appealing, but it has limits. A shortcut may destroy rare plants or cause a hillside to wash away. Moreover, the tracks record only the wishes of those who are able to leave the pavement. A wheelchair user who needs a gentler slope leaves no mark on the grass at all. Desire paths are therefore valuable evidence, provided that designers remember to ask whose desires are missing.
    questions:
      - prompt: Why does a faint path become clearer?
        choices:
          - Gardeners cut the grass
          - Seeing it encourages others to use it
          - Designers mark it
          - Rain widens it
        answer: Seeing it encourages others to use it
        why: Each journey makes it more visible, "which in turn attracts more feet."
      - prompt: What does "free research" refer to?
        choices:
          - Surveys of visitors
          - Studies of rare plants
          - Photographs of fences
          - Learning from where people walk
        answer: Learning from where people walk
        why: The tracks show designers where paths are wanted, at no cost.
      - prompt: Why does the writer mention a wheelchair user?
        choices:
          - To show that the tracks leave some needs out
          - To explain how paths begin
          - To argue for more fences
          - To show that slopes wash away
        answer: To show that the tracks leave some needs out
        why: Such a user "leaves no mark on the grass at all."
    statements:
      - statement: Fences usually put an end to shortcuts, according to the text.
        answer: false
        why: '"A new trail soon curves around them."'
      - statement: Desire paths can harm the environment.
        answer: true
        why: They may destroy rare plants or cause a hillside to wash away.
      - statement: The writer thinks that designers should ignore desire paths.
        answer: false
        why: The writer calls them "valuable evidence".
    cloze: Desire paths appear when walkers [cut] corners. Some authorities block them with [fences], while others treat them as [evidence] of what people want. However, they can [destroy] rare plants, and they reveal [nothing] about people who cannot cross the grass.
    summary:
      checklist:
        - point: What desire paths are
          look_for: [shortcut, shortcuts, unplanned, walkers, walk, worn]
        - point: How authorities respond
          look_for: [fences, fence, block, pave, research, learn]
        - point: A limitation
          look_for: [wheelchair, plants, damage, missing, disabled, harm, limits]
      model: Desire paths are shortcuts worn by walkers. Some authorities block them, while others learn from them. They are useful evidence, but they can damage plants and they leave out people such as wheelchair users.
  - id: useful-forgetting
    level: B2
    title: Why easy study fails
    text: |
      Ask students how they revise, and many will say that they reread their notes. The method is popular because it feels effective: on the third reading, every sentence seems obvious. Unfortunately, recognising an idea on the page is not the same as being able to produce it in an exam.

      Psychologists have repeatedly compared rereading with a less comfortable technique, which is to close the book and try to recall what it said. When the test comes a few minutes later, those who reread often do as well or better. After a week, however, the advantage usually belongs to those who practised recalling. The effort of searching for a memory appears to make it easier to find next time.

      Timing matters too. Four short sessions spread over a month generally lead to more lasting knowledge than one long evening, even when the total time is the same. A little forgetting between sessions may actually help, since it forces the mind to work.

      Why, then, do learners avoid these methods? One reason is that they expose mistakes, which feel like failure. Students judge their progress by how smoothly a session goes, and so they prefer the very habits that teach them least. This does not mean that all difficulty is useful; staring at a text you cannot understand achieves little. The ideal task is one at which you struggle, mostly succeed, and then check your answer.
    questions:
      - prompt: Why is rereading popular?
        choices:
          - Teachers require it
          - It takes no time
          - It gives a feeling of knowing
          - It exposes mistakes
        answer: It gives a feeling of knowing
        why: '"It feels effective: on the third reading, every sentence seems obvious."'
      - prompt: When does recall practice usually show its advantage?
        choices:
          - After a delay
          - Within minutes
          - Only in the evening
          - Before reading
        answer: After a delay
        why: '"After a week, however, the advantage usually belongs to those who practised recalling."'
      - prompt: Which task would the writer recommend?
        choices:
          - Copying notes neatly
          - A challenging quiz with answers to check
          - Reading a text far above your level
          - One long night of revision
        answer: A challenging quiz with answers to check
        why: The ideal is to "struggle, mostly succeed, and then check your answer."
    statements:
      - statement: Rereading can work well for an immediate test.
        answer: true
        why: After a few minutes, "those who reread often do as well or better."
      - statement: Spread-out study works only because it takes more time.
        answer: false
        why: It helps "even when the total time is the same."
      - statement: The writer believes that every kind of difficulty helps.
        answer: false
        why: '"This does not mean that all difficulty is useful."'
    cloze: Rereading feels [effective], but trying to [recall] information produces stronger memories. It also helps to [spread] sessions over several weeks. Learners often [avoid] these methods because making [mistakes] feels like failure.
    summary:
      checklist:
        - point: The weakness of rereading
          look_for: [rereading, reread, re-reading, reading]
        - point: What works better
          look_for: [recall, recalling, testing, test, spread, spacing, spaced, spreading]
        - point: Why learners avoid it
          look_for: [mistakes, failure, uncomfortable, harder, difficult, effort]
      model: Rereading feels effective, but recalling information in spaced sessions leads to more lasting learning. Students avoid this because it exposes mistakes and feels like failure.
  - id: the-piano-tuner
    level: B2
    title: The last appointment
    text: |
      The piano tuner had been warned that nobody played the instrument. Mrs Alder, who was selling her house, simply wanted it in good condition for the buyer. It had belonged to her husband, she explained, and the lid had stayed shut for the six years since his death.

      Daniel worked his way up the keyboard until he reached a note that made only a dull tap. Reaching inside, he found a folded bus ticket pushed against the strings. He was about to drop it into his bag of rubbish when Mrs Alder stopped him.

      "That was me," she said. "He practised the same waltz every evening for thirty years, and he always hit that note by mistake. One day I couldn't bear it any longer." She turned the ticket over in her hand. "He never mentioned it. I assumed he hadn't noticed."

      Daniel, who knew that no player could fail to notice a dead key, said nothing. Then she unfolded the paper. On the inside, in pencil, someone had written: Much better, thank you.

      She sat down rather suddenly. Daniel finished the job as quietly as a piano can be tuned, and asked what time the buyer was coming to collect it.

      "I think I shall have to disappoint him," she said. "Would you put this back where you found it?"
    questions:
      - prompt: Why did Mrs Alder call the tuner?
        choices:
          - She wanted lessons
          - She had lost a ticket
          - Her husband asked her to
          - She was preparing to sell the piano
        answer: She was preparing to sell the piano
        why: She "wanted it in good condition for the buyer."
      - prompt: Why had she put the ticket in the piano?
        choices:
          - To hide a message
          - To silence a wrong note
          - To remember a journey
          - To test the tuner
        answer: To silence a wrong note
        why: Her husband "always hit that note by mistake."
      - prompt: What does the pencil message suggest?
        choices:
          - Her husband was offended
          - Daniel had been there before
          - Her husband knew and took it with humour
          - The buyer had tried the piano
        answer: Her husband knew and took it with humour
        why: He must have found the ticket, thanked her and put it back.
    statements:
      - statement: The piano had not been played for years.
        answer: true
        why: '"The lid had stayed shut for the six years since his death."'
      - statement: Daniel believed that her husband had not noticed the silent key.
        answer: false
        why: He "knew that no player could fail to notice a dead key."
      - statement: Mrs Alder seems to decide to keep the piano.
        answer: true
        why: She says that she will have to disappoint the buyer.
    cloze: While [tuning] a piano, Daniel found a bus [ticket] inside it. Mrs Alder had used it to [silence] a note. After reading a message from her late [husband], she changed her [mind] about the sale.
    summary:
      checklist:
        - point: What the tuner found
          look_for: [ticket, paper]
        - point: What it revealed
          look_for: [knew, known, noticed, message, thanked, written]
        - point: What she decided
          look_for: [keep, keeps, kept, not to sell, not sell, changes her mind, changed her mind]
      model: A tuner finds a ticket that Mrs Alder once used to silence her husband's wrong note. A message inside shows that her husband knew, and she decides to keep the piano.
  - id: tyranny-of-targets
    level: C1
    title: When the measure becomes the goal
    text: |
      Imagine a bus company that, stung by complaints, resolves to reward its drivers for punctuality. Within months, nearly every bus is reaching the terminus on time. Only later does the management discover how this has been achieved: drivers who are running late have taken to sailing past queues of waiting passengers. The figures are entirely accurate, and the service is worse than ever.

      The story illustrates a hazard familiar to anyone who has worked in a large organisation. What we really care about, be it health, learning or convenience, is seldom directly measurable, so we settle for a proxy that ordinarily accompanies it. As long as nothing depends on the proxy, it may be highly informative. Attach a bonus or a penalty to it, however, and people will find the cheapest way of moving the number, which is rarely the way its designers envisaged. No dishonesty is required. A teacher who drops poetry because it will not be examined is merely doing what the system has asked.

      It is tempting to conclude that we should abandon targets and trust professional judgement instead. Yet this is to forget why they were introduced. Unmonitored institutions have their own vices, among them complacency and favouritism, and it has often taken an unwelcome statistic to expose failings that insiders had long tolerated.

      The wiser course is to treat numbers as the beginning of an inquiry rather than its verdict. Pairing measures that pull in opposite directions, such as speed and customer satisfaction, makes either one harder to manipulate. So does loosening the link between any single figure and anyone's pay. Above all, those who set the targets need some unfiltered contact with the reality that the figures purport to describe. Now and then, the director should try to catch the bus.
    questions:
      - prompt: What does the bus story show?
        choices:
          - Drivers falsify records
          - Passengers complain too readily
          - Accurate figures can conceal a worse service
          - Punctuality cannot be measured
        answer: Accurate figures can conceal a worse service
        why: '"The figures are entirely accurate, and the service is worse than ever."'
      - prompt: What is a "proxy" in this text?
        choices:
          - A financial penalty
          - A measurable stand-in for the real aim
          - A dishonest employee
          - An independent inspector
        answer: A measurable stand-in for the real aim
        why: We settle for it because the real aim is "seldom directly measurable".
      - prompt: What does the last sentence recommend?
        choices:
          - Checking figures against first-hand experience
          - Cutting directors' travel costs
          - Abolishing targets
          - Hiring more drivers
        answer: Checking figures against first-hand experience
        why: Those who set targets need "unfiltered contact with the reality".
    statements:
      - statement: The writer holds that targets distort behaviour only when people are dishonest.
        answer: false
        why: '"No dishonesty is required."'
      - statement: The writer accepts that statistics have uncovered real problems.
        answer: true
        why: It has often taken "an unwelcome statistic to expose failings".
      - statement: The writer wants pay tied more tightly to a single figure.
        answer: false
        why: The writer recommends loosening that link.
    cloze: When a reward is [attached] to a measure, people seek the [cheapest] way of improving it. Abandoning targets, though, risks [complacency]. It is wiser to [combine] measures that pull in [opposite] directions.
    summary:
      checklist:
        - point: The problem with targets
          look_for: [distort, distorts, manipulate, game, proxy, behaviour, behavior, number, numbers]
        - point: Why they should not be abandoned
          look_for: [complacency, expose, favouritism, favoritism, failings, accountability, reveal]
        - point: A remedy
          look_for: [pair, pairing, combine, combining, several, contact, experience, pay, multiple]
      model: Rewarding a measure distorts behaviour, because people improve the number rather than the service. Targets still expose failings, so the writer advises combining measures and checking them against direct experience.
  - id: shifting-baselines
    level: C1
    title: The losses we cannot see
    text: |
      Ask an elderly fisherman about the state of the sea and he may tell you that it is a shadow of what it was in his youth. What he is unlikely to realise is that his grandfather said the same, and that the abundance he recalls so fondly would have struck the older man as ruin. Each generation takes the world it first encountered as normal and measures decline from there. Ecologists call this shifting baseline syndrome.

      Its consequences are insidious. Because no individual witnesses more than a fraction of the total loss, a transformation that would provoke outrage if it occurred overnight can unfold over a century almost without comment. Nor are specialists immune. Systematic surveys of many species began only after exploitation was well advanced, so a population officially declared to have recovered may merely have returned to an earlier stage of depletion.

      In response, some researchers have turned to sources that their colleagues once dismissed as anecdotal. Ships' logs, restaurant menus and photographs of anglers posing with their catch can all hint at what was once commonplace. Such material demands caution: people photograph their largest fish, and menus reflect fashion as well as supply. Nevertheless, when unrelated records converge on the same picture, the inference becomes difficult to resist.

      Knowing the past does not, of course, oblige us to recreate it. There is no single correct date to which a landscape should be restored, and a changing climate has put some former states beyond reach. The value of history lies rather in enlarging our sense of what is possible. Encouragingly, baselines can move in either direction. Children who grow up with otters in a once lifeless river will regard them as ordinary, and may prove correspondingly unwilling to let them go.
    questions:
      - prompt: Why does long-term decline attract little protest?
        choices:
          - It is kept secret
          - It harms only fishermen
          - It happens overnight
          - Each person sees only a small part of it
        answer: Each person sees only a small part of it
        why: '"No individual witnesses more than a fraction of the total loss."'
      - prompt: When are informal records most persuasive?
        choices:
          - When independent sources agree
          - When they are very old
          - When they show the largest fish
          - When officials collect them
        answer: When independent sources agree
        why: '"When unrelated records converge on the same picture."'
      - prompt: What does the otter example illustrate?
        choices:
          - Restoration usually fails
          - Children remember poorly
          - Expectations can rise as well as fall
          - Rivers recover faster than seas
        answer: Expectations can rise as well as fall
        why: '"Baselines can move in either direction."'
    statements:
      - statement: Scientific surveys may start from an already damaged state.
        answer: true
        why: Many began "only after exploitation was well advanced".
      - statement: The writer regards old menus as a straightforward record of supply.
        answer: false
        why: They "reflect fashion as well as supply."
      - statement: The writer argues that every landscape should be returned to one historical date.
        answer: false
        why: '"There is no single correct date."'
    cloze: Each [generation] regards the world of its youth as [normal], so long-term decline goes largely [unnoticed]. Old records, if treated with [caution], can [reveal] how much has been lost.
    summary:
      checklist:
        - point: What a shifting baseline is
          look_for: [generation, generations, normal]
        - point: How researchers respond
          look_for: [records, logs, menus, photographs, historical, sources]
        - point: Why the past matters
          look_for: [possible, expectations, restore, restoration, recovery, recover]
      model: Each generation accepts a depleted environment as normal, which hides long-term decline. Historical records, used cautiously, reveal the losses and show what recovery might be possible.
  - id: in-praise-of-maintenance
    level: C1
    title: In praise of maintenance
    text: |
      Nobody has ever cut a ribbon to celebrate a bridge not falling down. Our admiration, like our money, flows towards beginnings: the launch, the breakthrough, the gleaming new terminal. Yet most of what makes modern life tolerable depends on people who invent nothing, and who spend their days inspecting, cleaning and patching what already exists.

      Their predicament is that success leaves no trace. When maintenance is done well, nothing happens, and an uneventful year is easily mistaken for evidence that the budget was too generous. Cutting it, moreover, appears at first to be painless. A neglected roof does not leak immediately; by the time it does, the official who made the saving may well have been promoted for prudence, leaving a successor to foot a far larger bill. Deferred maintenance is thus a form of borrowing, albeit one that seldom appears as such in the accounts.

      It would be a mistake to romanticise the old merely because it is old. Some systems are kept limping along at a cost that dwarfs that of replacement, and a reverence for what exists can serve as a pretext for resisting overdue change. But the opposition between innovation and upkeep is largely illusory. Every invention that succeeds becomes something that must be maintained, and those who repair a machine often understand its weaknesses more intimately than those who designed it. Organisations that ignore their technicians forfeit a rich source of ideas.

      Exhorting politicians to be more far-sighted is unlikely to help while the incentives remain unchanged. More promising would be a requirement to publish the lifetime cost of every new project, together with an annual estimate of repairs outstanding. Made visible, neglect would at last carry a political price. We might even come to regard an uneventful year as the achievement it is.
    questions:
      - prompt: Why is maintenance undervalued?
        choices:
          - It requires no skill
          - Its success is invisible
          - It is always cheap
          - It prevents invention
        answer: Its success is invisible
        why: '"Success leaves no trace."'
      - prompt: In what sense is deferred maintenance "borrowing"?
        choices:
          - Banks finance it
          - Tools are hired
          - Staff are lent to other projects
          - A saving now creates a larger cost later
        answer: A saving now creates a larger cost later
        why: A successor is left "to foot a far larger bill."
      - prompt: Which remedy does the writer favour?
        choices:
          - Appealing to politicians' consciences
          - Banning new projects
          - Publishing long-term costs
          - Promoting cautious officials
        answer: Publishing long-term costs
        why: The writer proposes publishing lifetime costs and outstanding repairs.
    statements:
      - statement: The writer believes that repair is always preferable to replacement.
        answer: false
        why: Some systems are kept going "at a cost that dwarfs that of replacement".
      - statement: Technicians can contribute to innovation, in the writer's view.
        answer: true
        why: They are called "a rich source of ideas."
      - statement: An official may benefit personally from neglecting upkeep.
        answer: true
        why: The official "may well have been promoted for prudence".
    cloze: Good maintenance is largely [invisible], which makes its budget tempting to [cut]. The eventual [bill] falls on someone else. The writer proposes [publishing] lifetime costs so that politicians are held [responsible] for neglect.
    summary:
      checklist:
        - point: Why maintenance is neglected
          look_for: [invisible, unnoticed, trace, nothing happens, unseen, incentives]
        - point: The consequence
          look_for: [bill, cost, costs, expensive, debt, borrowing]
        - point: The proposed remedy
          look_for: [publish, publishing, published, disclose, report, public, transparency]
      model: Maintenance is neglected because its success is invisible, although postponing it creates larger bills. The writer suggests publishing lifetime costs and outstanding repairs to make neglect politically costly.
