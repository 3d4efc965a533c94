# Model-written. A quote must stand in its passage, and so must the answers of a completion.
- id: ice
  title: The trade in frozen water
  paragraphs:
    - >-
      Before mechanical refrigeration, cold was a local product. Wealthy households in regions with hard winters cut ice
      from ponds and stored it in pits lined with straw, but few people imagined that it could be sold thousands of miles
      away. When a young Boston merchant, Frederic Tudor, sent a cargo of it to the Caribbean island of Martinique in
      1806, he was widely mocked. Much of the ice survived the voyage. The island, however, had nowhere to store it, and
      Tudor could only watch his investment melt.
    - >-
      He spent the following years solving one problem after another. He built insulated warehouses in the ports he
      supplied, and he experimented with packing materials until he settled on sawdust, which timber mills were glad to
      be rid of. Just as importantly, he had to create a demand. People who had never tasted a cold drink saw no reason to
      pay for one, so he gave ice to bar owners free of charge, confident that their customers would not willingly go
      back.
    - >-
      Harvesting remained slow until one of his suppliers, Nathaniel Wyeth, devised a cutter that was pulled by horses.
      It scored the surface of a lake into a grid, so that workers could break off blocks of identical size. These could
      be stacked with hardly any air between them, and therefore melted far more slowly than the irregular lumps that had
      been cut by hand. By 1833 it was possible to deliver ice to Calcutta, a voyage of about four months.
    - >-
      The industry reached its height late in the century, and then collapsed within a few decades. Early ice-making
      machines had been costly and unreliable, but they improved steadily, while the lakes and rivers near growing cities
      became so polluted that doctors warned against their ice. Mild winters, which could ruin a whole year's supply,
      persuaded the remaining customers that a factory was more dependable than the weather.
    - >-
      Little physical evidence of the trade remains, since its wooden storehouses burned easily. Its real legacy is a
      habit. Families who had grown used to keeping milk and meat in an icebox needed no persuading when the electric
      refrigerator arrived.
  headings: [An unpromising start, Protecting the product and finding buyers, The benefits of a regular shape, Several causes of decline, A lasting change in daily life, The dangers faced by workers, Government support for a new industry]
  questions:
    - {kind: heading, ask: Paragraph B, answers: [Protecting the product and finding buyers], quote: "Just as importantly, he had to create a demand."}
    - {kind: heading, ask: Paragraph D, answers: [Several causes of decline], quote: "collapsed within a few decades", why: "Machines, pollution and mild winters are all named."}
    - {kind: true_false, ask: Tudor's first cargo had melted before it reached Martinique., answers: ["FALSE"], quote: Much of the ice survived the voyage.}
    - {kind: true_false, ask: Tudor supplied some businesses with ice without asking for payment., answers: ["TRUE"], quote: he gave ice to bar owners free of charge}
    - {kind: true_false, ask: Wyeth earned more from his invention than Tudor did., answers: [NOT GIVEN], why: The passage says nothing about what either man earned from the cutter.}
    - {kind: completion, ask: The material that Tudor finally chose for packing ice was ___., answers: [sawdust], quote: until he settled on sawdust}
    - {kind: completion, ask: "A year's harvest of natural ice could be lost because of ___.", answers: [mild winters], quote: "Mild winters, which could ruin a whole year's supply"}
    - {kind: paragraph, ask: a reason why few of the industry's buildings have survived, answers: [E], quote: its wooden storehouses burned easily}
    - {kind: choice, ask: Why did ice from Wyeth's cutter last longer?, answers: [The blocks could be packed closely together.], wrong: [It came from deeper water., The blocks were larger than before., It reached the ships more quickly.], quote: stacked with hardly any air between them}
- id: trees
  title: What a street tree is worth
  paragraphs:
    - >-
      City governments have traditionally regarded trees as decoration: pleasant to have, and among the first things to go
      when money is short. That view is becoming difficult to defend. On a summer afternoon, a shaded pavement can be many
      degrees cooler than one in full sun, and leaves lower the temperature further by releasing water vapour. Trees also
      catch rain that would otherwise rush into overloaded drains.
    - >-
      Impressed by such findings, mayors around the world have promised to plant a million trees or more. I am suspicious
      of these round numbers. A sapling gives almost no shade, and the benefits that appear in official forecasts arrive
      only after twenty or thirty years. Many young trees never get that far. Planting attracts photographers, whereas
      watering, which decides whether a tree survives its first three summers, attracts nobody.
    - >-
      The greatest obstacle lies out of sight. Beneath a typical street, the soil has been pressed hard to carry traffic,
      and is crowded with pipes and cables. Roots that cannot find air spread just under the surface, where they lift
      paving stones and provoke complaints. Some cities now install rigid underground frames that bear the weight of the
      pavement and leave the soil loose. They are expensive, but one tree that reaches maturity does more good than ten
      that die young.
    - >-
      There is also the question of who benefits. Aerial photographs of many cities show a pattern that closely follows
      income, with green suburbs and bare poorer districts. Schemes that offer a free tree to any resident who asks for
      one tend to widen this gap, because homeowners apply far more often than tenants. It would be better to begin with
      the hottest streets, after talking to the people who live there.
    - >-
      Finally, planners should resist the neatness of avenues made of a single species. When Dutch elm disease spread in
      the twentieth century, some towns lost most of their shade within a decade. A mixture looks less grand, but no
      single pest can destroy it.
  headings: [More than an ornament, Why planting targets mislead, Difficult conditions below ground, An unequal distribution, Safety in variety, How trees affect house prices, Training a new generation of gardeners]
  questions:
    - {kind: heading, ask: Paragraph C, answers: [Difficult conditions below ground], quote: The greatest obstacle lies out of sight.}
    - {kind: heading, ask: Paragraph D, answers: [An unequal distribution], quote: with green suburbs and bare poorer districts}
    - {kind: yes_no, ask: The number of trees planted is a good measure of a city's success., answers: ["NO"], quote: I am suspicious of these round numbers.}
    - {kind: yes_no, ask: Residents should be consulted before trees are planted in their street., answers: ["YES"], quote: after talking to the people who live there}
    - {kind: yes_no, ask: Native species are more suitable for streets than imported ones., answers: [NOT GIVEN], why: "The writer recommends a mixture of species, but does not say where they should come from."}
    - {kind: completion, ask: "Apart from giving shade, leaves cool the air by giving off ___.", answers: [water vapour, vapour], quote: by releasing water vapour}
    - {kind: completion, ask: Roots that grow close to the surface can raise ___., answers: [paving stones], quote: where they lift paving stones}
    - {kind: paragraph, ask: an example of widespread loss in the past, answers: [E], quote: some towns lost most of their shade within a decade}
    - {kind: choice, ask: What is the writer's criticism of offering free trees to residents?, answers: [It mainly helps areas that are already greener.], wrong: [It costs more than cities can afford., Residents choose unsuitable species., The trees are rarely watered.], quote: "tend to widen this gap, because homeowners apply far more often than tenants"}
- id: octopus
  title: A mind in eight arms
  paragraphs:
    - >-
      The animals that we consider intelligent tend to have much in common. Apes, elephants and dolphins live for decades,
      are raised by their parents and spend their lives in groups. The octopus breaks every one of these rules. Most
      species live for only a year or two, receive no care after hatching and avoid one another. Yet in laboratories they
      open jars, find their way through mazes and appear to recognise individual keepers.
    - >-
      Their nervous system is equally unfamiliar. A common octopus has roughly 500 million nerve cells, and about two
      thirds of them are not in its brain but in its arms. Each arm carries rows of suckers that taste whatever they
      touch, and it can explore a crack in a rock with little direction from the centre. Some researchers compare the
      brain to a manager who sets a goal and leaves the details to the staff.
    - >-
      Why should such a creature have become clever? One explanation points to something that it lost. The ancestors of
      the octopus were protected by a shell. Without it they could squeeze into narrow spaces after prey, but they also
      became an easy meal for almost any hunter. Individuals that were quick to learn when to hide, flee or disguise
      themselves would have left more offspring.
    - >-
      Studying these abilities is notoriously hard. Octopuses escape from tanks, take equipment apart and lose interest in
      rewards that they accepted the day before. When one fails a test, it is seldom clear whether the task was too
      difficult or merely too dull. In addition, since few species breed well in captivity, most experiments use a small
      number of animals caught in the wild, whose earlier experience is unknown.
    - >-
      Even so, the evidence has begun to influence the law. Injured octopuses guard their wounds and avoid places where
      they were hurt, which suggests that they feel pain. Several countries now give them the same protection in research
      as they give to mice, and proposals to farm them for food have met strong opposition.
  headings: [An exception to the usual pattern, Control that is shared around the body, A possible origin of intelligence, Obstacles for researchers, Consequences for how they are treated, How colour is used to communicate, The threat from warmer seas]
  questions:
    - {kind: heading, ask: Paragraph A, answers: [An exception to the usual pattern], quote: The octopus breaks every one of these rules.}
    - {kind: heading, ask: Paragraph C, answers: [A possible origin of intelligence], quote: "Why should such a creature have become clever?"}
    - {kind: true_false, ask: Most of a common octopus's nerve cells are outside its brain., answers: ["TRUE"], quote: about two thirds of them are not in its brain but in its arms}
    - {kind: true_false, ask: Octopuses learn mazes faster than mice do., answers: [NOT GIVEN], why: Mice are mentioned only in connection with legal protection.}
    - {kind: true_false, ask: Most octopuses used in experiments were born in laboratories., answers: ["FALSE"], quote: most experiments use a small number of animals caught in the wild}
    - {kind: completion, ask: An octopus is able to taste objects with its ___., answers: [suckers], quote: rows of suckers that taste whatever they touch}
    - {kind: completion, ask: "Unlike its ancestors, the octopus has no ___ to defend it.", answers: [shell], quote: The ancestors of the octopus were protected by a shell.}
    - {kind: paragraph, ask: a comparison with the way that a workplace is run, answers: [B], quote: a manager who sets a goal and leaves the details to the staff}
    - {kind: choice, ask: Why is it hard to interpret an octopus's failure in a test?, answers: [The animal may simply have been bored.], wrong: [The animal may have been injured., The equipment is often badly designed., Different keepers get different results.], quote: whether the task was too difficult or merely too dull}
- id: time
  title: How the railways changed the clock
  paragraphs:
    - >-
      Until the nineteenth century, every town kept its own time. Noon was the moment when the sun stood highest, so clocks
      in Bristol ran about ten minutes behind those in London. This troubled almost nobody. A journey between the two
      cities took most of a day by coach, and travellers simply adjusted their watches when they arrived.
    - >-
      Trains made the differences matter. Passengers missed connections because they could not tell which town's time a
      timetable referred to. More seriously, where trains in both directions shared a single track, safety depended on
      crews agreeing about the minute. In 1840 the Great Western Railway adopted London time at its stations, and most
      other British companies had followed by the end of the decade. The electric telegraph later allowed a signal from
      the observatory at Greenwich to reach distant stations almost instantly.
    - >-
      Not everyone welcomed the change. Some towns saw it as interference from the capital, and for years certain public
      clocks carried two minute hands, one for local time and one for the railway's. The courts, too, continued to rely
      on local time, until Parliament established a single legal time for Great Britain in 1880.
    - >-
      One national time could never have suited North America, where the sun rises over the east coast hours before it
      reaches the west. Railway companies there were using dozens of different standards when, in 1883, they agreed to
      replace them with a few broad zones, each an hour apart. They acted partly to prevent politicians from imposing a
      less convenient scheme. The zones did not become federal law in the United States until 1918.
    - >-
      Today's map of time zones is far from the regular stripes that early reformers imagined. Boundaries bend to keep
      trading partners together, and some very wide countries use one time throughout. The hour on the clock, once a fact
      of astronomy, has become a political decision.
  headings: [A variation that caused few problems, Why agreement became necessary, Resistance to a new standard, A solution for a wide continent, Politics in place of nature, Improvements in watchmaking, The cost of building railways]
  questions:
    - {kind: heading, ask: Paragraph B, answers: [Why agreement became necessary], quote: Trains made the differences matter.}
    - {kind: heading, ask: Paragraph C, answers: [Resistance to a new standard], quote: Not everyone welcomed the change.}
    - {kind: true_false, ask: Local time in Bristol was ahead of local time in London., answers: ["FALSE"], quote: clocks in Bristol ran about ten minutes behind those in London}
    - {kind: true_false, ask: The Great Western Railway had more accidents than other companies., answers: [NOT GIVEN], why: "Safety is mentioned, but no company's accidents are."}
    - {kind: true_false, ask: American railways used time zones before federal law required them., answers: ["TRUE"], quote: The zones did not become federal law in the United States until 1918.}
    - {kind: completion, ask: The time was sent from Greenwich to stations by means of the ___., answers: [electric telegraph, telegraph], quote: The electric telegraph later allowed a signal}
    - {kind: completion, ask: Some clocks showed both times by having a pair of ___., answers: [minute hands], quote: certain public clocks carried two minute hands}
    - {kind: paragraph, ask: a commercial reason for the irregular shape of time zones, answers: [E], quote: Boundaries bend to keep trading partners together}
    - {kind: choice, ask: What was one reason for the agreement of 1883?, answers: [The companies wanted to act before the government did.], wrong: [Passengers had demanded a single national time., British companies had recommended it., The courts had rejected local time.], quote: to prevent politicians from imposing a less convenient scheme}
- id: queues
  title: The experience of waiting
  paragraphs:
    - >-
      The mathematical study of queues began in the early twentieth century, when a Danish engineer, Agner Erlang, worked
      out how many lines a telephone exchange needed. His methods are still used to plan hospitals and airports. They
      predict how long people will wait, but they say nothing about how long the wait will feel, and in my view it is the
      second question that managers neglect.
    - >-
      Empty time passes slowly. According to a story often told in business schools, an airport that received constant
      complaints about delays in baggage delivery moved its arrival gates further from the baggage hall. Passengers now
      spent most of the interval walking, and the complaints stopped. Mirrors beside lifts are said to serve the same
      purpose, by giving people something to look at.
    - >-
      Uncertainty is harder still to bear. A passenger who knows that the bus will come in nine minutes can relax, while
      one who knows nothing must stay alert. Theme parks exploit this by displaying estimates that are deliberately too
      long, so that visitors are pleasantly surprised. Some consultants admire the trick, but I think that it is a
      mistake: once customers notice, they stop believing anything that they are told.
    - >-
      Nothing, however, provokes as much anger as seeing a later arrival served first. This is why many banks and post
      offices use a single winding line that feeds every counter. It looks alarmingly long, and the average wait is much
      the same, but nobody is punished for standing behind a slow customer. Paid priority lanes abandon this principle,
      and businesses should think hard about the resentment that they cause.
    - >-
      There is a limit to what psychology should be asked to do. Distracting people for five minutes at a checkout is
      harmless. When patients wait months for an operation, the remedy is more staff, and no amount of clever presentation
      can take its place.
  headings: [What calculations leave out, Keeping people occupied, The value of knowing how long, The importance of fairness, When only real improvement will do, National differences in queuing, The rise of online booking]
  questions:
    - {kind: heading, ask: Paragraph B, answers: [Keeping people occupied], quote: Empty time passes slowly.}
    - {kind: heading, ask: Paragraph D, answers: [The importance of fairness], quote: seeing a later arrival served first}
    - {kind: yes_no, ask: Managers pay too little attention to how waiting feels., answers: ["YES"], quote: it is the second question that managers neglect}
    - {kind: yes_no, ask: Exaggerating the expected wait is a sensible policy., answers: ["NO"], quote: I think that it is a mistake}
    - {kind: yes_no, ask: Young people are less patient in queues than older people., answers: [NOT GIVEN], why: The writer does not mention age.}
    - {kind: completion, ask: Erlang's calculations were first applied to a ___., answers: [telephone exchange], quote: how many lines a telephone exchange needed}
    - {kind: completion, ask: People who are waiting for a lift may be distracted by ___., answers: [mirrors], quote: Mirrors beside lifts are said to serve the same purpose}
    - {kind: paragraph, ask: a situation in which more employees are needed, answers: [E], quote: the remedy is more staff}
    - {kind: choice, ask: What is the main advantage of a single winding line?, answers: [People are served in the order in which they came.], wrong: [It greatly shortens the average wait., It appears shorter than it is., It needs fewer counters.], quote: nobody is punished for standing behind a slow customer}
