/** In a template, {one|other} is a choice, {place} is the article's place and {number} is a count. */
export interface Subject {
  name: string;
  /** Its weight when there is no outbreak, and at an outbreak's peak. */
  weight: [calm: number, peak: number];
  /** How many weeks it follows the outbreak by. */
  delay: number;
  headlines: string[];
  sentences: string[];
  /** A group of public-health measures, and a sentence that reports one. */
  measures: Record<string, string>;
}

export const SUBJECTS: Subject[] = [
  {
    name: 'Cases',
    weight: [0.3, 4],
    delay: 0,
    headlines: [
      '{Cholera|Diarrhoea} {cases|infections} {confirmed|counted|recorded} in {place}',
      'Surveillance {bulletin|update} lists {number} suspected cases',
    ],
    sentences: [
      'The {surveillance|epidemiology} unit {recorded|counted|registered} {number} {suspected|probable} cholera cases.',
      'Laboratory {tests|cultures} confirmed the {bacterium|infection} in {number} stool {samples|specimens}.',
      '{Epidemiologists|Investigators} are {mapping|studying} a cluster of infections in the {northern|eastern|crowded} wards.',
      'The {bulletin|tally} of cases and deaths is {provisional|incomplete|revised daily}.',
      'Most of the infected had {acute diarrhoea|vomiting|cramps} as their first symptoms.',
      '{Incidence|Transmission} in the outbreak is highest among {infants|labourers|fishermen}.',
    ],
    measures: {
      'Detecting and isolating cases':
        'Teams began {searching|screening} door to door for cases and isolating the sick.',
      'Tracing and quarantining contacts':
        'Contacts of confirmed cases are being traced and {quarantined|kept in quarantine}.',
    },
  },
  {
    name: 'Water and sanitation',
    weight: [0.7, 2.5],
    delay: 1,
    headlines: [
      '{Wells|Pipes|Boreholes} {inspected|repaired} in {place}',
      '{Sewage|Latrine} {leak|overflow} threatens drinking water',
    ],
    sentences: [
      'Engineers {repaired|replaced|inspected} {number} {pumps|pipes|taps} on the water network.',
      '{Sewage|Waste} from {broken|overflowing} latrines has seeped into {shallow wells|the reservoir}.',
      'Tankers {deliver|bring} drinking water to households with {buckets|jerrycans}.',
      'The water {utility|board} measured {chlorine|turbidity|contamination} at {number} boreholes.',
      'Sanitation crews are {clearing|digging} {drains|latrine pits|sewers}.',
      'Families {queue|wait} at the {standpipe|pump} for clean water.',
    ],
    measures: {
      'Environmental measures': 'Crews were ordered to {chlorinate|disinfect} wells and spray latrines.',
      'Individual measures':
        'Everyone must now wash their hands with soap at {public taps|handwashing stations}.',
    },
  },
  {
    name: 'Vaccination',
    weight: [0.3, 1.8],
    delay: 4,
    headlines: [
      'Vaccine {doses|shipment} for {place}',
      '{Vaccination|Immunisation} {round|campaign} reaches {number} homes',
    ],
    sentences: [
      'A {shipment|consignment} of oral vaccine {arrived|was released} from the stockpile.',
      '{Vaccinators|Volunteers} gave {number} doses on the {first|second|last} day of the campaign.',
      'The vials are kept in {refrigerators|cool boxes} along the cold chain.',
      'A second dose {extends|strengthens} {immunity|protection} for years.',
      'Vaccination coverage is {checked|estimated} from immunisation {cards|registers}.',
      '{Rumours|Doubts} about the vaccine have {slowed|delayed} uptake.',
    ],
    measures: {
      'Communications and engagement':
        'An awareness campaign about the vaccine was launched {by radio|with posters|by loudspeaker}.',
      'Special populations':
        'Extra protection was ordered for {displaced families in camps|prisoners|elderly people in care homes}.',
    },
  },
  {
    name: 'Schools',
    weight: [1, 1.4],
    delay: 2,
    headlines: [
      '{Teachers|Parents} in {place} discuss the school {term|timetable}',
      '{Pupils|Students} prepare for {exams|examinations}',
    ],
    sentences: [
      'The {head teacher|education inspector} said that {number} pupils missed lessons.',
      '{Parents|Teachers} asked for more {textbooks|desks|classrooms} this term.',
      'Examinations in {mathematics|science|reading} worry students at the secondary school.',
      'Attendance at primary schools is {noted|checked} in every classroom.',
      'The education department is {revising|printing} the {curriculum|timetable} for teachers.',
      'Pupils take {homework|worksheets} home after lessons.',
    ],
    measures: {
      'School measures':
        'Schools were ordered to {close|suspend classes|teach in shifts} until further notice.',
    },
  },
  {
    name: 'Travel',
    weight: [0.9, 1.4],
    delay: 2,
    headlines: [
      '{Bus|Ferry} passengers face delays in {place}',
      '{Drivers|Travellers} wait at the {terminal|border}',
    ],
    sentences: [
      'About {number} passengers waited at the {bus|ferry} terminal with their luggage.',
      '{Lorry|Taxi|Bus} drivers report slow traffic on the {highway|coast road}.',
      'The transport {union|authority} is reviewing {fares|routes|tickets}.',
      'Travellers {show|carry} their {passports|permits} at the border crossing.',
      'The airport {handled|scheduled} fewer {flights|departures} than the airline planned.',
      'The journey by road takes passengers {two|three|five} hours.',
    ],
    measures: {
      'Domestic Travel': 'Checkpoints now {restrict|limit} travel between districts.',
      'International travel measures':
        '{International flights were suspended|The border was closed to travellers from abroad}.',
    },
  },
  {
    name: 'Gatherings',
    weight: [1, 1.3],
    delay: 1,
    headlines: [
      '{Festival|Procession} plans debated in {place}',
      '{Wedding|Funeral} {guests|crowds} fill the hall',
    ],
    sentences: [
      'Organisers expect {number} guests at the {festival|ceremony|feast}.',
      '{Religious leaders|Elders} spoke to worshippers after {prayers|the procession}.',
      'Crowds gather for {weddings|funerals} and share a {meal|feast}.',
      '{Musicians|Dancers|Choirs} are rehearsing for the annual festival.',
      'The {hall|square} is decorated with {lanterns|banners} for the celebration.',
      'The ceremony is a tradition that draws {pilgrims|relatives} and large crowds.',
    ],
    measures: {
      'Gatherings, businesses and services':
        'Gatherings of more than {twenty|fifty} guests were {banned|prohibited}.',
      'Stay-at-home order': 'A {curfew|lockdown} orders residents to stay at home.',
    },
  },
  {
    name: 'Markets and financial aid',
    weight: [1.2, 1.6],
    delay: 3,
    headlines: [
      '{Rice|Fish|Flour} prices {rise|fall} in {place}',
      '{Traders|Vendors} count their {losses|earnings}',
    ],
    sentences: [
      'Traders at the market say that prices of {rice|flour|cooking oil} have {risen|fallen}.',
      'Some {number} {vendors|shopkeepers} have asked the bank for {loans|credit}.',
      'Customers have less {income|cash} to spend at the stalls.',
      'The chamber of commerce {fears|expects} lower {wages|sales|profits} for small businesses.',
      '{Wholesalers|Merchants} blame {inflation|rents|taxes} for market prices.',
      'The treasury is {drafting|debating} a budget for traders in debt.',
    ],
    measures: {
      'Financial packages': 'A relief fund will pay {cash grants|subsidies} to traders who lost income.',
      'Offices, businesses, institutions and operations':
        'Offices and {shops|workshops} were ordered to {close|shorten their hours}.',
    },
  },
  {
    name: 'Hospitals',
    weight: [0.5, 2.8],
    delay: 1,
    headlines: [
      '{Hospital|Clinic} in {place} admits {number} patients',
      '{Nurses|Doctors} ask for {beds|medicines}',
    ],
    sentences: [
      'The hospital admitted {number} patients with {severe|moderate} dehydration.',
      '{Nurses|Doctors} work {double|night} shifts in the treatment centre.',
      'The pharmacy is short of {intravenous fluids|rehydration salts|antibiotics}.',
      'Ambulances bring patients from {rural|distant} clinics to the hospital.',
      'Most patients {recover|are discharged} after treatment, freeing beds.',
      'The {matron|medical director} asked for more {nurses|doctors} and beds.',
    ],
    measures: {
      Masks: 'Masks are now {compulsory|required} for hospital staff and visitors.',
      'Other measures': 'An emergency decree adds {beds|treatment tents} and medical staff.',
    },
  },
  {
    name: 'Sport',
    weight: [2, 0.6],
    delay: 0,
    headlines: [
      '{place} {win|lose|draw} {league|cup} match',
      '{Coach|Captain} praises {players|supporters} after the final',
    ],
    sentences: [
      'The {striker|captain|winger} scored a {late|fine|lucky} goal in the match.',
      'Some {number} {fans|supporters} cheered the football team at the stadium.',
      'The coach {praised|criticised} his players and the {goalkeeper|defence}.',
      'The club is {second|third|last} in the league this season.',
      'The referee {awarded|refused} a penalty before {half time|the whistle}.',
      'The team plays the champions in the {cup|tournament} final.',
    ],
    measures: {},
  },
  {
    name: 'Weather',
    weight: [1.2, 1.2],
    delay: 0,
    headlines: [
      '{Rain|Storms|Clouds} forecast for {place}',
      '{River|Wind} {watch|outlook} from the weather service',
    ],
    sentences: [
      'Forecasters expect {showers|thunderstorms|heavy rain} and {strong|gusty} winds.',
      'The weather station measured {number} millimetres of {rain|rainfall} this year.',
      'The river {floods|covers} low {fields|meadows} after a storm.',
      'Temperatures will be {warm|mild|cool} under {cloudy|clear} skies.',
      'Farmers watch the weather forecast before {sowing|the harvest}.',
      '{Humid|Dry} air and {clouds|mist} are moving in with the wind.',
    ],
    measures: {},
  },
];
