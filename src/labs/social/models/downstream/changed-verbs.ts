// In hard similarity the look-alike nearly always has another last word, so that word alone scores about 0.9. In these
// cases it has another verb, and the last word alone scores 0. A language model wrote them for this lab.

/** An event, the same in other words, and the verb that makes its look-alike. */
const CASES = `
plumber mended pipe | workman repaired drain | bought
aunt baked cake | relative made pastry | ordered
pupil solved puzzle | student cracked riddle | hid
guests praised dinner | visitors complimented meal | skipped
miners found gold | prospectors discovered silver | spent
council closed library | authorities shut archive | funded
lifeguard saved swimmer | rescuer helped bather | filmed
burglar forced lock | intruder broke latch | oiled
vet healed horse | doctor cured pony | raced
editor shortened article | reviewer trimmed story | read
rebels seized airport | militants captured airfield | left
child feared darkness | kid dreaded night | loved
landlord raised rent | owner increased price | forgot
boy fed ducks | child nourished geese | counted
firm fired accountant | company dismissed bookkeeper | trained
woman planted roses | gardener sowed tulips | smelled
senator opposed bill | politician resisted law | drafted
pirates sank ship | raiders wrecked boat | steered
man washed dishes | husband cleaned plates | designed
band played anthem | orchestra performed hymn | banned
witness described attacker | observer portrayed assailant | bribed
girl hugged brother | sister embraced sibling | blamed
nurse bandaged wound | medic dressed injury | caused
students borrowed laptops | pupils rented computers | smashed
farmer milked cows | rancher tended cattle | sold
courier delivered package | postman brought parcel | opened
climber reached summit | hiker scaled peak | sketched
judge freed prisoner | court released inmate | questioned
tailor sewed jacket | dressmaker stitched coat | wore
flood ruined crops | storm destroyed harvest | watered
boss thanked staff | manager praised employees | replaced
toddler drew picture | child sketched image | ate
hackers stole passwords | criminals took credentials | reset
chemist mixed liquids | scientist blended fluids | labelled
traveller booked hotel | tourist reserved room | built
referee stopped fight | umpire halted brawl | enjoyed
widow sold house | woman auctioned home | painted
class studied history | students learned past | changed
lion hunted zebra | predator chased antelope | ignored
mechanic tested brakes | technician checked wheels | removed
poet recited verse | author read poem | erased
shoppers compared prices | customers checked costs | raised
troops defended town | soldiers protected village | bombed
man shaved beard | barber trimmed moustache | grew
charity collected donations | foundation gathered funds | refused
driver ignored signal | motorist missed sign | installed
librarian sorted books | clerk arranged volumes | wrote
athlete lifted weights | wrestler raised dumbbells | ordered
he apologized sincerely | she repented honestly | laughed
they cancelled wedding | we postponed marriage | filmed
she whispered secret | he murmured confession | discovered
he chopped logs | she split firewood | floated
we watched film | they viewed movie | directed
she paid fine | he settled penalty | imposed
they crossed desert | we traversed wilderness | irrigated
he boiled eggs | she cooked omelette | threw
she taught maths | he explained algebra | failed
they welcomed refugees | we greeted migrants | deported
he charged phone | she powered mobile | lost
she won election | he gained presidency | monitored`;

/** In the layout of hard similarity: the similar pair, then the dissimilar one. */
export const CHANGED_VERBS = CASES.trim()
  .split('\n')
  .map((line) => {
    const [event, similar, verb] = line.split(' | ');
    return [event, similar, event, event.split(' ').with(1, verb).join(' ')];
  });
