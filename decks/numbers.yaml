# Decks can be YAML too. These cards are model-written.
name: Everyday numbers
tags: [numbers]
cards:
  - q: Money grows by 6% a year. About how long does it take to double?
    a: |
      12 years

      The rule of 72: the doubling time is about $72 \div r$, at $r$ percent.
  - q: A price falls by 50% and then rises by 50%. Where does it end?
    a: 25% below where it started, since $0.5 \times 1.5 = 0.75$.
  - q: A rate goes from 4% to 5%. How large is the rise, in both senses?
    a: One percentage point, or 25 percent.
  - q: What is the quick way to work out 8% of 25?
    a: Swap them. 25% of 8 is 2.
  - q: Why is the median a better summary of incomes than the mean?
    a: A few very high incomes pull the mean up, and barely move the median.
  - q: >-
      One person in 100 has a disease. A test is right 99% of the time, for the ill and the healthy alike.
      You test positive. How likely is it that you are ill?
    a: |
      50%

      Of 10,000 people, 99 ill ones and 99 healthy ones test positive.
  - q: How many people must be in a room before two of them probably share a birthday?
    a: 23
  - c: In a normal distribution, about [68]% of values lie within one standard deviation of the mean.
  - c: In a normal distribution, about 95% of values lie within [two] standard deviations of the mean.
  - c: To halve a poll's margin of error, you must ask [four] times as many people.
  - c: A million seconds is about [12 days]; a billion seconds is about [32 years].
  - c: A mile is about [1.6] kilometres.
    tags: [units]
  - c: A kilogram is about [2.2] pounds.
    tags: [units]
  - c: "To turn Celsius into Fahrenheit, multiply by {{c1::1.8}} and add {{c1::32}}."
    tags: [units]
  - c: An inch is exactly [2.54] centimetres.
    tags: [units]
  - c: $2^{10}$ is [1,024], or roughly a thousand.
  - c: Thunder comes about [3] seconds after the flash for each kilometre of distance.
  - argue: Towns with more firefighters have more fires. Should towns hire fewer firefighters?
    a: No. Larger towns have more of both, so size is a common cause, and the correlation shows no effect of one on the other.
    points:
      - correlation is not causation
      - larger towns | a common cause | population
