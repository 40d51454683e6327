# Written by scripts/words.py from the source. docs/languages.md says how to translate it.

## assets/challenges/11-brook.ron

cross-the-brook = Cross the brook
the-milk-cart-is-due-at = The milk cart is due at the farm, and the ford has washed away.
spans = Spans
a-road-is-a-beam-it = A road is a beam. It carries its load by bending, and a short one can be thin.
press-on-one-bank-and-let = Press on one bank and let go on the other. The road must reach firm ground at both ends.
a-road-m-thick-from-one = A road 0.12 m thick, from one ring to the other, is enough for the milk.
drag-from-one-bank-to-the = Drag from one bank to the other to lay a road.
now-press-test-the-design-and = Now press Test the design, and watch.
if-it-fell-go-back-to = If it fell, go Back to the design. { $undo } takes a step back.
the-milk-cart = The milk cart
the-farm = The farm
the-dairy = The dairy
the-barley = The barley
the-copse = The copse

## assets/challenges/12-lookout.ron

prop-up-the-lookout = Prop up the lookout
the-mayor-wants-a-ten-tonne = The mayor wants a ten-tonne monument at the tip of the lookout. The lookout was built for picnics.
a-prop-turns-an-overhang-into = A prop turns an overhang into a span. A slender one fails by buckling, long before it is crushed.
the-monument-stands-near-the-tip = The monument stands near the tip, so that is where the deck needs help. Drag a Beam from the ground up to it.
a-long-prop-fails-by-buckling = A long prop fails by buckling long before it is crushed: twice as thick is sixteen times as strong, and so is a quarter of the length.
two-wooden-props-m-square-one = Two wooden props 0.18 m square, one under each side of the monument, are enough.
first-see-what-goes-wrong-press = First see what goes wrong: press Test the design. During a test, a right drag turns the view.
show-me-goes-to-the-moment = Show me goes to the moment that it failed. Then go Back to the design.
drag-a-beam-from-the-ground = Drag a beam from the ground up to the deck. You get one on each side.
test-it-again-if-it-falls = Test it again. If it falls, go back and try another place.
the-deck-holds = The deck holds
monuments = monuments
timber = timber
tip = tip
the-inn = The inn
the-pines = The pines
the-beans = The beans

## assets/challenges/13-gorge.ron

span-the-gorge = Span the gorge
a-tonne-cart-of-stone-is = A 15-tonne cart of stone is about to set off, bridge or no bridge. Give it one.
half-the-span-is-half-the = Half the span is half the bending. A pier, where there is room for one, is the cheapest help that a bridge can have.
a-truss-carries-the-cart-but = A truss carries the cart, but it is dear. Select drags a box around parts, and can make them thinner.
a-thicker-deck-is-stronger-and = A thicker deck is stronger and dearer. A Beam from the river bed up to its middle halves the span for very little.
try-a-deck-m-thick-with = Try a Deck 0.1 m thick with 4 panels, and one Beam 0.2 m square from the bed up to its middle joint.
drag-across-the-gorge-for-a = Drag across the gorge for a whole truss. { $side_view } changes between this flat view and the 3D one.
parts-glow-in-a-test-as = Parts glow in a test as they near their strength. If it falls, go back and thicken those.
now-make-it-cheaper-joint-moves = Now make it cheaper. Joint moves a joint, Select ({ $tools10 }) makes parts thinner, and Beam ({ $tools8 }) draws your own.
run-the-study-tries-it-with = Run the study tries it with heavier carts and weaker wood.
the-cart-stays-out-of-the = The cart stays out of the gorge
the-cart-reaches-the-far-side = The cart reaches the far side
to-go = to go
the-toll-house = The toll house
the-masons-cabin = The mason's cabin
the-oats = The oats
the-alders = The alders

## assets/challenges/14-ravine.ron

stiffen-the-span = Stiffen the span
the-quarry-lorry-weighs-twelve-tonnes = The quarry lorry weighs twelve tonnes, and its driver will not cross a bridge that sags. The ravine is too deep for piers.
a-truss-is-stiff-by-the = A truss is stiff by the square of its depth. Height is nearly free, and thickness is not.
the-top-and-the-bottom-of = The top and the bottom of a truss push and pull. The farther apart they are, the less each has to do.
raise-the-height-of-the-truss = Raise the Height of the truss before you thicken its members.
a-height-of-m-with-members = A Height of 2.5 m, with members of 0.13 m and a road of 0.15 m, will do.
the-bridge-sags-less-than-cm = The bridge sags less than 10 cm
sag-2 = sag
the-lorry = The lorry
the-weigh-house = The weigh house
the-firs = The firs
the-flax = The flax

## assets/challenges/15-arch.ron

build-in-stone = Build in stone
there-is-no-timber-on-the = There is no timber on the moor, and no steel: only plain concrete, which cracks when it is pulled.
an-arch-turns-weight-into-a = An arch turns weight into a push along its curve, and stone is ten times as strong pushed as pulled.
a-slab-bends-and-its-underside = A slab bends, and its underside is pulled apart. Find a shape that is only pushed.
put-an-arch-under-the-road = Put an Arch Under the road, so that its feet push on the cliffs.
try-a-concrete-road-m-thick = Try a concrete road 0.35 m thick in 8 panels, on ribs of 0.5 m with a Height of 4 m.
the-peat-cart = The peat cart
the-bothy = The bothy
the-birches = The birches

## assets/challenges/16-stays.ron

hang-it-from-the-sky = Hang it from the sky
the-post-has-to-cross-m = The post has to cross 38 m of sea to the lighthouse.
a-cable-cannot-buckle-so-all = A cable cannot buckle, so all of it works. For a long span, pulling is far cheaper than pushing.
a-truss-this-long-is-mostly = A truss this long is mostly carrying itself. Steel is dear by the cubic meter, but a cable needs very little of it.
flat-cables-pull-hard-and-hold = Flat cables pull hard and hold little up. Give the Stays taller masts.
masts-m-high-and-m-square = Masts 7 m high and 0.22 m square, with cables of 16 mm, will do.
the-bridge-sags-less-than-cm-2 = The bridge sags less than 25 cm
the-post-van = The post van
the-post-office = The post office
the-ferry = The ferry

## assets/challenges/17-market.ron

market-day = Market day
a-storm-in-the-hills-is = A storm in the hills is sending a flood down the sandy river, with logs in it. The wagon sets off when it is at its height.
more-bridges-are-lost-to-scour = More bridges are lost to scour than to traffic. A pier is only as good as the bed that it stands in.
piers-make-a-cheap-bridge-but = Piers make a cheap bridge, but the flood digs a hole around each one.
sink-a-pier-well-below-the = Sink a pier well below the bed, or lay Riprap (4) around it. Or keep out of the river altogether.
a-deck-m-thick-in-panels = A Deck 0.14 m thick in 6 panels will do, on piers 8 m apart that go 2.5 m into the sand.
the-bridge-sags-less-than-cm-3 = The bridge sags less than 15 cm
the-market-wagon = The market wagon
the-market-hall = The market hall
the-bakery = The bakery
the-cabbages = The cabbages

## assets/challenges/21-gale.ron

guy-the-mast = Guy the mast
the-harbors-signal-mast-has-to = The harbor's signal mast has to stand through a gale, and the wind will change.
towers-and-quakes = Towers and quakes
a-guy-only-pulls-it-takes = A guy only pulls. It takes three, spread around, to hold a mast against any wind.
drag-a-cable-from-high-on = Drag a Cable from high on the mast to the ground. It helps only against a wind that stretches it.
the-wind-goes-round-to-the = The wind goes round to the other side. Guy it from three sides, and keep the cables thin.
three-cables-of-mm-from-m = Three cables of 10 mm, from 10 m up to 6 m out, will do.
gales = gales
the-signal-mast = The signal mast
the-signal-house = The signal house
the-windbreak = The windbreak

## assets/challenges/22-quake.ron

stand-the-quake = Stand the quake
the-towns-water-tower-is-all = The town's water tower is all weight at the top and all legs below. Two shocks are coming.
a-rectangle-leans-and-a-triangle = A rectangle leans and a triangle does not. A quake can come from any side.
a-rectangle-leans-and-a-triangle-2 = A rectangle leans and a triangle does not. Drag a Beam from the foot of one leg to the top of the next.
the-second-shock-comes-from-another = The second shock comes from another side, and a thin brace buckles.
one-wooden-brace-m-square-on = One wooden brace 0.17 m square on each of the four sides will do.
the-tower-stands = The tower stands
tower = tower
leg = leg
the-cabin = The cabin
the-allotments = The allotments
the-limes = The limes

## assets/challenges/23-bell.ron

calm-the-bell-tower = Calm the bell tower
a-long-gentle-tremor-is-coming = A long, gentle tremor is coming. It would not spill your tea, but the bell tower has the same rhythm.
at-resonance-only-damping-limits-the = At resonance only damping limits the sway. A tower that is a little stiffer only waits for another beat.
the-shaking-passes-through-every-frequency = The shaking passes through every frequency, so a small brace only changes when the tower answers.
a-damper-turns-sway-into-heat = A Damper (0) turns sway into heat. Drag one from the ground to high on the tower, in the line of the shaking.
one-of-kn-s-m-from = One of 40 kN·s/m, from 5 m to the east to 7.5 m up, will do.
the-bell-sways-less-than-cm = The bell sways less than 10 cm
tremors = tremors
sway = sway
the-bell-tower = The bell tower
the-yews = The yews
the-lane = The lane

## assets/challenges/24-temple.ron

let-the-ground-go-by = Let the ground go by
the-old-temple-is-heavy-and = The old temple is heavy and brittle, and a sharp quake is on its way.
a-quake-can-only-break-what = A quake can only break what it can shake. On soft bearings, a building stays put while the ground moves under it.
the-roof-is-heavy-and-the = The roof is heavy, and the columns snap as they drag it to and fro. What if they did not have to?
put-an-isolator-at-the-foot = Put an Isolator (0) at the foot of a column. Any column that is left fixed takes the whole load.
isolate-all-four-at-kn-m = Isolate all four, at 60 kN/m.
nothing-cracks = Nothing cracks
cracks = cracks
the-temple = The temple
the-olives = The olives
the-keepers-cabin = The keeper's cabin

## assets/challenges/25-old-dam.ron

the-old-dam = The old dam
the-village-dam-has-held-its = The village dam has held its lake for a century, with nothing to spare. Today the ground will shake.
one-failure-sets-off-the-next = One failure sets off the next: the quake, the dam, the flood. Break the chain where it is cheapest.
the-quake-does-the-village-no = The quake does the village no harm. Watch what does.
the-dam-fails-by-bending-at = The dam fails by bending at its foot. Beams that lean on its dry face carry the lake straight to the ground.
prop-it-every-m-with-wood = Prop it every 2 m with wood 0.25 m square, from 3 m out to 2.5 m up. Or build a second wall behind it.
the-millers-house = The miller's house
the-rye = The rye
the-skiff = The skiff

## assets/challenges/31-levee.ron

mend-the-dyke = Mend the dyke
the-river-is-rising-and-the = The river is rising, and the old dyke has seen better days.
rivers = Rivers
a-dyke-is-as-high-as = A dyke is as high as its lowest point. Water will find it for you.
hold-raise-over-the-breach-until = Hold Raise over the breach until it is as high as the rest.
there-is-more-than-one-low = There is more than one low place. The Contours overlay ({ $overlay }) shows them.
the-second-is-m-to-the = The second is 14 m to the south of the breach. Both must stand above 1.3 m.
the-low-house = The low house
the-punt = The punt

## assets/challenges/32-reservoir.ron

hold-the-reservoir = Hold the reservoir
a-flood-is-coming-down-the = A flood is coming down the valley. Dam the gorge before it reaches the village.
the-bending-at-the-foot-of = The bending at the foot of a dam grows with the cube of the depth. Twice as deep needs nearly three times as thick.
drag-a-wall-from-one-side = Drag a Wall from one side of the gorge to the other, with both ends well up the slope.
the-stress-at-its-foot-grows = The stress at its foot grows with the cube of the water's depth, and falls with the square of its thickness.
concrete-m-thick-with-its-crest = Concrete 0.75 m thick, with its crest at 8.3 m, will do.
the-village-stays-dry = The village stays dry
lake = lake
the-house = The house
the-meadow = The meadow

## assets/challenges/33-culvert.ron

under-the-road = Under the road
the-new-road-crosses-the-brook = The new road crosses the brook on a bank of earth. Nobody left a way for the water, and it has begun to pour.
a-pipe-passes-water-by-its = A pipe passes water by its area. Twice as wide carries four times as much, for twice the price.
drag-a-culvert-from-the-stream = Drag a Culvert from the stream bed on one side of the road to the bed on the other.
if-the-water-still-rises-the = If the water still rises, the pipe is too small. Inspect it to see what it passes.
one-of-m-will-do = One of 2.7 m will do.
the-water-mill = The water mill
the-road = The road
the-orchard = The orchard
the-clover = The clover

## assets/challenges/34-spillway.ron

give-it-a-way-out = Give it a way out
a-flood-is-filling-the-lake = A flood is filling the lake behind a dam of plain earth. If the water goes over the top, it will take the dam with it.
an-earth-dam-is-not-broken = An earth dam is not broken but washed away. A flood has to go somewhere, so choose where.
holding-the-whole-flood-is-hopeless = Holding the whole flood is hopeless. Let it out, gently, over something that does not wash away.
drag-a-spillway-along-the-dam = Drag a Spillway along the dam, with its Crest below the top. A longer one passes the same flood at a lower level.
one-m-long-with-its-crest = One 12 m long with its crest at 1.1 m will do. So will Riprap over the low place and down the back.
the-dam-is-not-cut = The dam is not cut
crest-2 = crest
the-house-below = The house below
the-garden = The garden
the-rowing-boat = The rowing boat

## assets/challenges/35-keeper.ron

keep-the-lock = Keep the lock
a-flood-is-coming-and-the = A flood is coming, and the mill pond is full. The gate would make room for it, but the hay cart is still in the ford below.
a-reservoir-holds-a-flood-only = A reservoir holds a flood only if it is emptied first. Timing is part of the design.
start-the-test-and-click-the = Start the test, and click the gate to open it. You may pause while you think.
open-it-too-soon-and-the = Open it too soon and the cart is swamped. Too late, and the pond spills toward the village.
open-it-as-the-cart-climbs = Open it as the cart climbs out of the ford, after 5 or 6 s.
the-hay-cart = The hay cart
the-mill-house = The mill house
the-hay = The hay

## assets/challenges/36-mountain.ron

the-mountain-moves = The mountain moves
days-of-rain-are-loosening-the = Days of rain are loosening the bare slope above the reservoir. The dam is sound, and the village lies right under it.
a-slide-pushes-its-own-volume = A slide pushes its own volume of water aside in seconds. A dam can stand, and the wave still go over it.
the-rain-brings-the-slope-down = The rain brings the slope down, the slope makes a wave, and the wave goes over the dam. Any link can be cut.
planting-the-whole-clearing-works-and = Planting the whole clearing works, and is dear. The wave is not high.
a-wall-along-the-low-part = A Wall along the low part of the dam, with its crest at 4.8 m, keeps it in.
the-house-by-the-dam = The house by the dam
the-terrace = The terrace

## assets/challenges/41-rockfall.ron

stop-the-rockfall = Stop the rockfall
three-boulders-are-working-loose-above = Three boulders are working loose above the cottage, and the largest weighs six tonnes.
slopes = Slopes
what-stops-a-blow-is-distance = What stops a blow is distance. Earth gives way over meters, and a wall has only millimeters.
a-stiff-wall-takes-the-whole = A stiff wall takes the whole blow in an instant, and shatters.
earth-does-not-dig-a-ditch = Earth does not: dig a ditch with Lower, or Raise a bank for the boulders to climb.
a-ditch-m-deep-and-m = A ditch 2 m deep and 7 m wide, with the spoil heaped behind it, will do.
the-cottage-is-unharmed = The cottage is unharmed
boulders = boulders
speeds = speeds
cottage = cottage
the-potatoes = The potatoes
the-hazels = The hazels

## assets/challenges/42-hillside.ron

save-the-hillside-house = Save the hillside house
the-trees-above-the-house-were = The trees above the house were felled, and a storm is on its way.
roots-hold-a-slope-as-cement = Roots hold a slope as cement would. Without them, rain can float its soil loose.
roots-hold-a-slope-plant-the = Roots hold a slope: Plant the clearing.
planting-all-of-it-is-dear = Planting all of it is dear. A Wall at its foot costs less, if it is high enough to catch the mud and thick enough to take its push.
concrete-m-thick-and-m-high = Concrete 0.5 m thick and 3 m high, right across the foot of the clearing, will do.
the-house-stands = The house stands
no-mud-reaches-it = No mud reaches it
soils = soils
clearing = clearing
the-kitchen-garden = The kitchen garden
the-beeches = The beeches

## assets/challenges/43-drains.ron

drain-the-vineyard = Drain the vineyard
the-vines-grow-on-loose-sand = The vines grow on loose sand, and it has started to rain. It will not stop for a week.
it-is-not-the-weight-of = It is not the weight of water that brings a slope down, but its pressure between the grains. Drain it, and friction comes back.
drag-a-cutaway-down-the-slope = Drag a Cutaway ({ $tools10 }) down the slope during a test, and watch the water table rise.
a-land-drain-across-the-slope = A Land drain across the slope catches all that comes from above. Below it, the table builds up again.
four-drains-m-deep-m-apart = Four drains 1.5 m deep, 3 m apart, will do.
rains = rains
the-vines = The vines
the-press-house = The press house
the-cypresses = The cypresses

## assets/challenges/44-clay.ron

weight-the-toe = Weight the toe
the-reservoir-is-being-emptied-for = The reservoir is being emptied for repairs. Its water was all that held up the clay bank, and the road runs along its top.
deep-clay-slips-on-a-circle = Deep clay slips on a circle, like a see-saw. Weight at the top drives it, and weight at the toe holds it back.
drag-a-cutaway-down-the-bank = Drag a Cutaway ({ $tools10 }) down the bank to see the circle that it will slip on.
a-few-shrubs-will-not-hold = A few shrubs will not hold it. Earth helps only where the circle comes up again.
raise-a-broad-gentle-bank-m = Raise a broad, gentle bank 1.5 m high along the foot of the slope.
the-bank-does-not-slip = The bank does not slip
clays = clays
slips = slips
the-shore-road = The shore road
the-sailing-club = The sailing club
the-playing-field = The playing field
the-poplars = The poplars

## assets/challenges/45-pass.ron

the-inn-at-the-pass = The inn at the pass
a-storm-is-soaking-the-scar = A storm is soaking the scar above the river. If it comes down it will dam the river, and the inn is just upstream.
a-slide-does-its-worst-after = A slide does its worst after it has stopped: it dams the river, and the river looks for another way.
watch-it-once-the-mud-hardly = Watch it once. The mud hardly touches the village.
a-wall-has-to-be-massive = A wall has to be massive to stop so much mud. Keep the slope where it is, or keep the river from the inn.
plant-the-scar-from-its-top = Plant the scar, from its top to its foot.
rivers-2 = rivers
the-chapel = The chapel
the-larches = The larches

## assets/challenges/51-harbor.ron

shelter-the-harbor = Shelter the harbor
a-storm-swell-is-rolling-into = A storm swell is rolling into the cove. Calm it, and leave the boats their way out.
coast = Coast
a-wave-doubles-in-height-where = A wave doubles in height where it meets a wall, and presses on one side only.
drag-a-wall-out-from-the = Drag a Wall out from the western headland.
its-crest-must-stand-well-above = Its crest must stand well above calm water, because a wave doubles in height where it meets a wall.
masonry-m-thick-with-its-crest = Masonry 0.75 m thick, with its crest at 2 m, will do if it overlaps the old mole.
the-water-at-the-boats-rises = The water at the boats rises less than 0.35 m
swells = swells
periods = periods
moorings = moorings
offshore = offshore

## assets/challenges/52-tide.ron

work-the-barrier = Work the barrier
a-storm-tide-is-coming-up = A storm tide is coming up the creek, and the river is in flood behind it. There is one gate, and you have the handle.
a-barrier-that-keeps-the-sea = A barrier that keeps the sea out also keeps the river in. Shut it late, and open it early.
start-the-test-and-click-the-2 = Start the test, and click the gate to shut it before the sea rises.
behind-a-shut-gate-the-river = Behind a shut gate the river has nowhere to go. Open it as soon as the sea is the lower.
shut-it-after-s-and-open = Shut it after 2 s, and open it after 14 s. Or buy a pump, and leave it shut.
tides = tides
the-quay-house = The quay house
the-smokehouse = The smokehouse
the-samphire = The samphire

## assets/challenges/53-spit.ron

save-the-lighthouse = Save the lighthouse
the-tide-races-round-the-point = The tide races round the point, and takes some of it away each time.
water-moves-a-grain-when-its = Water moves a grain when its drag beats the weight. Stones that are too big to move protect all the soil beneath them.
hold-riprap-over-the-shore-where = Hold Riprap over the shore where the current bites.
gravel-goes-the-way-of-the = Gravel goes the way of the soil, and the stones must reach down under the water.
stones-of-m-in-a-patch = Stones of 0.5 m, in a patch 9 m around the lighthouse, will do.
the-keepers-house = The keeper's house
the-thorns = The thorns

## assets/challenges/54-tsunami.ron

stand-the-wave = Stand the wave
a-tsunami-is-on-its-way = A tsunami is on its way. Out at sea it is only a meter high.
a-wave-runs-up-far-higher = A wave runs up far higher than it stands at sea. The higher up the beach you meet it, the less is left to stop.
watch-how-far-it-runs-with = Watch how far it runs with no wall. It comes round the ends of a short one.
a-wall-at-the-waters-edge = A wall at the water's edge has to be tall and thick. One near the houses can be low.
concrete-m-thick-with-its-crest-2 = Concrete 0.52 m thick with its crest at 4.7 m, from headland to headland just below the houses, will do.
the-beach-house = The beach house
the-palms = The palms
the-dinghy = The dinghy

## assets/challenges/55-escape.ron

the-great-wave = The great wave
first-the-quake-and-then-the = First the quake, and then the sea. The school bus has to cross the inlet to high ground, and the school cannot run.
disasters-come-in-company-what-saves = Disasters come in company. What saves you from the second has first to outlast the first.
you-need-two-things-a-bridge = You need two things: a bridge for the bus, and a wall for the school.
concrete-is-heavy-and-brittle-so = Concrete is heavy and brittle, so the quake breaks a bridge of it. Wood is light.
a-wooden-deck-and-a-wall = A wooden Deck, and a Wall of concrete 0.4 m thick around the sea side of the school, will do.
the-school-bus = The school bus
the-trawler = The trawler

## assets/challenges/61-lava.ron

turn-the-lava = Turn the lava
the-old-vent-is-waking-and = The old vent is waking, and its gully leads straight to the village.
lava-cannot-be-dammed-for-long = Lava cannot be dammed for long, but it can be led. Give it somewhere better to go.
lava-piles-up-behind-a-wall = Lava piles up behind a wall that faces it, and comes over the top.
a-wall-at-a-slant-or = A Wall at a slant, or a ditch, leads it aside, and the quarry has room for it.
dig-a-ditch-m-deep-from = Dig a ditch 1.5 m deep from the gully to the quarry, and heap the spoil below it.
no-lava-reaches-the-village = No lava reaches the village
lavas = lavas
the-north-cabin = The north cabin
the-bakehouse = The bakehouse
the-south-cabin = The south cabin

## assets/challenges/62-fire.ron

a-bridge-over-fire = A bridge over fire
lava-is-coming-down-the-gully = Lava is coming down the gully, and the last lorry is still being loaded.
wood-is-the-stronger-for-its = Wood is the stronger for its price, until it burns. Choose a material for the worst day that it will see.
a-pier-halves-the-span-but = A pier halves the span, but it stands in the way of the lava.
wood-burns-and-fire-climbs-stone = Wood burns, and fire climbs. Stone only weakens.
a-wooden-deck-m-thick-in = A wooden Deck 0.16 m thick in 4 panels will do, on two concrete piers 0.7 m square.
the-bridge-sags-less-than-cm-4 = The bridge sags less than 12 cm
the-last-lorry = The last lorry
the-winery = The winery
the-chestnuts = The chestnuts

## assets/challenges/63-quench.ron

fight-fire-with-water = Fight fire with water
a-slow-tongue-of-lava-is = A slow tongue of lava is making for the harbor town. You have pumps, and the whole sea.
water-turns-lava-to-rock-and = Water turns lava to rock, and the rock is a dam that builds itself.
drag-a-pump-from-the-sea = Drag a Pump from the sea to the path of the lava.
water-that-runs-away-cools-little = Water that runs away cools little. Aim where it can pond, in the hollow above the town.
one-pump-of-m-s-into = One pump of 3.1 m³/s into the hollow will do.
the-fish-market = The fish market
the-skippers-house = The skipper's house
the-heron = The Heron

## assets/challenges/64-eruption.ron

the-mountain-wakes = The mountain wakes
a-tremor-and-then-the-eruption = A tremor, and then the eruption. The lava is headed for the river, and the village is upstream.
lava-that-meets-a-river-becomes = Lava that meets a river becomes a dam. The village is lost not to fire, but to water.
watch-it-once-the-lava-never = Watch it once. The lava never reaches the village.
keep-the-lava-out-of-the = Keep the lava out of the river, give the river a way past, or wall the village in.
a-culvert-of-m-from-well = A Culvert of 2.2 m, from well upstream of the gully to well downstream, will do.
the-last-cart = The last cart
the-maize = The maize
