# Written by scripts/words.py from the source. docs/languages.md says how to translate it.

## assets/materials.ron

bedrock = bedrock
clay = clay

## assets/scenarios/bridge.ron

bridge-and-cart = Bridge and cart
a-timber-deck-that-carries-a = A timber deck that carries a light cart. The heavy one follows.
light-cart = light cart
heavy-cart = heavy cart

## assets/scenarios/busy-2.ron

busy-2 = Busy 2
busy-with-more-a-gale-a = Busy with more: a gale, a river that carves, rising groundwater, boats and a village.
the-school = The school
the-ferry-house = The ferry house
the-pilots-house = The pilot's house
the-net-loft = The net loft
the-mill = The mill
the-lighthouse = The lighthouse
the-wheat = The wheat
the-bus = The bus
the-kittiwake = The Kittiwake
the-puffin = The Puffin
the-tern = The Tern
the-gannet = The Gannet

## assets/scenarios/busy.ron

busy = Busy
everything-at-once-rain-a-river = Everything at once: rain, a river, lava, a landslide, a siege and a sea full of cargo.

## assets/scenarios/clay-bank.ron

clay-bank = Clay bank
a-lake-holds-up-a-deep = A lake holds up a deep bank of soaked clay, and is then drained. Draw a Cutaway down the bank to watch its circle.

## assets/scenarios/dam.ron

dam-burst = Dam burst
a-thin-brick-dam-a-rising = A thin brick dam, a rising reservoir, and a timber yard downstream.

## assets/scenarios/earth-dam.ron

earth-dam = Earth dam
a-river-fills-the-lake-behind = A river fills the lake behind a dam of soil that has no spillway. Riprap, or a channel past it, might save it.

## assets/scenarios/flat.ron

flat = Flat
a-level-meadow-with-nothing-on = A level meadow with nothing on it.

## assets/scenarios/island.ron

island = Island
hills-a-lake-and-a-stream = Hills, a lake and a stream, a beach, and a gatehouse that is asking for it.

## assets/scenarios/lake-slide.ron

slide-into-a-lake = Slide into a lake
a-wooded-slope-above-still-water = A wooded slope above still water loses its roots, and comes down.

## assets/scenarios/mill.ron

a-gate-feeds-the-race-and = A gate feeds the race, and the wheel pumps water up to a tank. Shut the gate with Operate, and the pond spills.

## assets/scenarios/rain-slide.ron

rain-on-a-hillside = Rain on a hillside
a-bare-hillside-that-stands-while = A bare hillside that stands while it is dry. Then it rains for days.
crate = crate

## assets/scenarios/resonance.ron

resonance = Resonance
the-ground-shakes-gently-and-ever = The ground shakes gently, and ever faster. Each tower answers in its turn, but for the one with a damper.

## assets/scenarios/stream-table.ron

stream-table = Stream table
a-spring-on-a-slope-of = A spring on a slope of sand. Watch it cut a channel and build a delta, then dam it with more sand.

## assets/scenarios/suspension.ron

suspension-bridge = Suspension bridge
a-deck-far-too-thin-for = A deck far too thin for its span hangs from two cables. Watch the dip travel with the cart.
cart-2 = cart

## assets/scenarios/tube-sort.ron

watch-a-pile-of-tubes-settle = Watch a pile of tubes settle and an arm sort it. Then take the gripper, and race the arm.
plastic = plastic

## assets/scenarios/undermining.ron

undermining-2 = Undermining
a-tower-on-sand-and-a = A tower on sand, and a pit dug a little too close to it.

## assets/scenarios/valley.ron

river-valley = River valley
a-river-through-a-gorge-bridge = A river through a gorge. Bridge it, dam it, or drop a hillside into it.

## assets/scenarios/volcano.ron

volcano = Volcano
lava-spills-from-the-crater-and = Lava spills from the crater and creeps toward a hut and the sea.

## assets/scenarios/wave-tank.ron

wave-tank = Wave tank
swell-runs-through-a-gap-in = Swell runs through a gap in a breakwater and spreads out behind it. Throw a rock in, and watch its rings.

## assets/studies/bank.ron

will-the-bank-stand = Will the bank stand?
one-formula-dry-sand-on-a = One formula: dry sand on a slope of about 30°.

## assets/studies/bridge-cart.ron

a-bridge-under-a-cart = A bridge under a cart
one-cart-of-uncertain-mass-crosses = One cart of uncertain mass crosses timber of uncertain strength.
cart-mass-kg = cart mass (kg)
cart-speed-m-s = cart speed (m/s)
timber-strength-factor = timber strength factor
timber-density-kg-m = timber density (kg/m³)

## assets/studies/dam-flood.ron

a-dam-in-a-flood = A dam in a flood
a-flood-of-uncertain-size-runs = A flood of uncertain size runs into the reservoir behind a brick dam.
inflow-m-s = inflow (m³/s)
first-level-m = first level (m)
brick-strength-factor = brick strength factor
thickness-m = thickness (m)

## assets/studies/fatigue.ron

a-shaken-steel-bracket = A shaken steel bracket
the-fatigue-check-a-little-more = The fatigue check. A little more stress takes much of the life.

## assets/studies/hazard.ron

where-may-the-island-slide = Where may the island slide?
a-hazard-map-each-cells-chance = A hazard map: each cell's chance of sliding, on ground from dry to soaked.

## assets/studies/hillside.ron

a-hillside-in-rain = A hillside in rain
will-thirty-hours-of-rain-bring = Will thirty hours of rain bring the slope down? One world for each sample.
rain-mm-h = rain (mm/h)
soil-depth-m = soil depth (m)

## assets/studies/ishigami.ron

ishigamis-function = Ishigami's function
correlations-miss-two-of-its-three = Correlations miss two of its three inputs. Sobol indices find them.

## assets/studies/joist.ron

a-timber-joist = A timber joist
the-section-check-with-uncertain-timber = The section check, with uncertain timber, sawing and load.

## assets/studies/tube-pile.ron

the-tube-pile = The tube pile
how-long-does-a-pile-take = How long does a pile take to stop, when its friction is not known?
rolling-friction-m = rolling friction (m)
sliding-friction = sliding friction
layout = layout

## assets/studies/wet-slope.ron

a-damp-slope = A damp slope
the-infinite-slope-check-where-soil = The infinite-slope check, where soil with more cohesion tends to have less friction.
