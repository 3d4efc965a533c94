# Model-written. Every place is imaginary, and the figures are drawn between the bounds given here.
- id: commuting
  kind: line
  shows: how many people in one city travelled to work by car, bus and bicycle between 1995 and 2020
  title: Daily commuters (thousands)
  labels: [1995, 2000, 2005, 2010, 2015, 2020]
  series: {Car: [110, 240], Bus: [60, 170], Bicycle: [15, 110]}
- id: leisure
  kind: bar
  shows: the hours a week that people of four age groups in one country spent on three leisure activities in 2019
  title: Hours a week, by age, 2019
  labels: [16–24, 25–44, 45–64, Over 64]
  series: {Television: [8, 24], Sport: [2, 9], Reading: [2, 12]}
- id: household
  kind: pie
  shows: how the average household in one country divided its spending in 1990 and in 2020
  title: Share of household spending
  labels: [1990, 2020]
  series: {Housing: [20, 42], Food: [14, 36], Transport: [10, 22], Leisure: [7, 20], Clothing: [6, 14]}
- id: museums
  kind: table
  shows: the number of visitors to four museums in one city between 2004 and 2019
  title: Visitors (thousands)
  labels: [2004, 2009, 2014, 2019]
  series: {Science: [300, 820], History: [250, 600], Art: [180, 700], Railway: [60, 260]}
- id: recycling
  kind: line
  shows: the percentage of paper, glass and plastic that was recycled in one country between 1990 and 2015
  title: Waste recycled (%)
  labels: [1990, 1995, 2000, 2005, 2010, 2015]
  series: {Paper: [40, 80], Glass: [25, 70], Plastic: [4, 35]}
- id: graduates
  kind: bar
  shows: the numbers of men and women who graduated in five subjects at one university in 2018
  title: Graduates, 2018
  labels: [Law, Medicine, Business, Physics, History]
  series: {Men: [60, 380], Women: [60, 380]}
- id: electricity
  kind: pie
  shows: the sources of one country's electricity in 2000 and in 2020
  title: Share of electricity produced
  labels: [2000, 2020]
  series: {Coal: [12, 55], Gas: [15, 40], Nuclear: [8, 25], Wind: [5, 28]}
- id: prices
  kind: table
  shows: what a single person spent each month on four things in three cities in 2021
  title: Monthly spending (dollars), 2021
  labels: [Northport, Easton, Southvale]
  series: {Rent: [450, 1300], Food: [200, 480], Transport: [40, 190], Entertainment: [50, 240]}
- id: meat
  kind: line
  shows: how much chicken, beef and fish people in one country ate between 1980 and 2020
  title: Grams per person per week
  labels: [1980, 1990, 2000, 2010, 2020]
  series: {Chicken: [120, 300], Beef: [80, 260], Fish: [40, 130]}
- id: housing
  kind: bar
  shows: the number of houses and flats that were built in one region in five years between 2000 and 2020
  title: New homes (hundreds)
  labels: [2000, 2005, 2010, 2015, 2020]
  series: {Houses: [20, 75], Flats: [10, 90]}
- id: water
  kind: pie
  shows: what water was used for in two regions of one country in 2015
  title: Share of water used, 2015
  labels: [The north, The south]
  series: {Farming: [15, 75], Industry: [12, 50], Homes: [10, 30], Services: [6, 14]}
- id: tourists
  kind: line
  shows: the number of overseas tourists who visited the coast, the mountains and the lakes of one country between 1997 and 2017
  title: Overseas tourists (thousands)
  labels: [1997, 2002, 2007, 2012, 2017]
  series: {Coast: [35, 80], Mountains: [15, 50], Lakes: [8, 70]}
