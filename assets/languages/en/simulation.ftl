# Written by scripts/words.py from the source. docs/languages.md says how to translate it.

## plugins/bodies/src/body.rs

that-would-make-parts-and-bodies = that would make { $solids } parts and bodies; the limit is { $solid_limit }

## plugins/bodies/src/fault.rs

the-point = the point
there-is-no-loose-body-at = there is no loose body at { $at }

## plugins/bodies/src/hand.rs

player = player
there-is-no-part-or-body = there is no part or body at { $at }
nothing-is-being-held = nothing is being held

## plugins/bodies/src/inspection.rs

body = Body { $id }: { $name }
mass-2 = mass
position = position
speed-spin = speed, spin
moisture-burn = moisture, burn
net-force = net force
with-w-n = { $numbers }, with W = { $weight_n } N
tension = tension
slack = slack
mean-tension-with-damping = mean tension, with damping
damping-2 = damping
snaps-at = snaps at

## plugins/bodies/src/lib.rs

bodies = bodies
solids = solids
pivots = pivots
finishes = finishes
servos = servos
solver = solver
springs = springs

## plugins/bodies/src/physics.rs

a-solid-is-made-of-a = a solid is made of a material that is not in the table

## plugins/bodies/src/shape.rs

a-capsules-height-is-it-must = a capsule's height is { $height }; it must be at least twice its radius
size-2 = size
height-2 = height

## plugins/bodies/src/solver.rs

spring-substeps-are-off-so-a = spring substeps are off, so a stiff spring or tether gains energy without bound

## plugins/bodies/src/springs/cables.rs

from = from
give-only-one-of-prestress-sag = give only one of `prestress`, `sag` and `length`, since each sets the others

## plugins/bodies/src/springs/spec.rs

body-2 = body

## plugins/bodies/src/step.rs

springs-needed-more-substeps-than-the = springs needed more substeps than the ceiling { $events } time(s), and were softened

## plugins/charts/src/lib.rs

cannot-draw-a-charts-name-must = cannot draw { $path }: a chart's name must end in .svg or .png
cannot-draw = cannot draw { $path }: { $cause }

## plugins/connections/src/building/axles.rs

the-length-of-axis = the length of axis

## plugins/connections/src/building/blueprint.rs

a-cable-with-knots-cannot-end = a cable with knots cannot end on the knot of another that is built with it
is-a-soil-and-cannot-be = `{ $name }` is a soil and cannot be built with
its-length = its length
the-number-of-cables = the number of cables
the-number-of-isolators = the number of isolators
there-is-already-a-body-called = there is already a body called `{ $name }`

## plugins/connections/src/building/bulk.rs

that-would-weld-parts-into-a = that would weld { $count } parts into a mass that is too solid to solve; the limit is about a cube of 8000, so use larger blocks

## plugins/connections/src/building/design_rules.rs

a-challenge-is-built-from-blocks = a challenge is built from blocks, beams, plates, walls and cables that stand by themselves
that-would-make-a-design-of = that would make a design of { $parts } parts; the limit is { $most_parts }
a-cable-in-a-challenge-runs = a cable in a challenge runs straight from end to end, with no knots
an-isolator-in-a-challenge-goes = an isolator in a challenge goes at the foot of a column
nothing = nothing
is-not-on-sale-here-this = { $name } is not on sale here; this challenge sells { $sold }
that-is-wholly-under-the-ground = that is wholly under the ground; dig first, or let some of it stand clear
most-of-that-is-inside-other = most of that is inside other parts; build it beside them
a-cable-or-a-damper-in = a cable or a damper in a challenge ends on a part or on the ground
a-footing-goes-under-a-part = a footing goes under a part that you built, and none is at { $at }
a-footing-stands-on-the-ground = a footing stands on the ground, and { $at } is in the air
that-is-in-the-way-of = that is in the way of something that the test needs
that-runs-into-another-part-blocks = that runs into another part; blocks and plates may touch, but not overlap
at-2 = { $refusal }, at { $at }

## plugins/connections/src/building/pieces.rs

a-piece-of-it = a piece of it
a-tile-of-it = a tile of it
its-crest-is-below-the-ground = its crest is below the ground all the way along

## plugins/connections/src/building/placing.rs

the-number-of-copies = the number of copies
step-is-along-an-axis-with = step is 0 along an axis with more than one copy, so they would coincide
only-of-copies-fit-m-apart = only { $spots } of { $count } copies fit { $apart } m apart in a radius of { $radius } m

## plugins/connections/src/building/rework.rs

no-beam-ends-at = no beam ends at { $from }
none-of-that-is-a-beam = none of that is a beam or a block

## plugins/connections/src/building/spans.rs

its-level-length = its level length
the-size-of-its-rise = the size of its rise

## plugins/connections/src/building/specs.rs

wall-2 = wall
flange = flange
web = web

## plugins/connections/src/building/welding.rs

there-is-no-beam-or-block = there is no beam or block at { $at }

## plugins/connections/src/failure/budget.rs

the-solve-budget-put-off-check = the solve budget put off { $deferred_checks } check(s) of damaged structures, so they broke late or less
the-fragment-budget-kept-small-pieces-2 = the fragment budget kept small pieces whole, so the rubble is coarser and stronger than it should be
the-fragment-budget-crumbled-piece-s = the fragment budget crumbled { $crumbled } piece(s), and their { $crumbled_kg } kg are lost

## plugins/connections/src/failure/debris.rs

no-debris-is-flying = no debris is flying
debris-2 = debris { $number }
crumbs = crumbs { $number }
at-m-moving-at-m-s = at { $at } m, moving at { $velocity } m/s

## plugins/connections/src/flexing/mod.rs

flexes = flexes
sways = sways
hanging = hanging

## plugins/connections/src/flexing/stepping.rs

a-frame-could-not-be-solved = a frame could not be solved over a whole tick { $slowed } time(s), and fell behind

## plugins/connections/src/inspector.rs

connection-by-m = Connection { $id }: { $width_m } by { $depth_m } m, { $profile }
part = Part { $id }: { $name }
deflection-2 = deflection
most-loaded-connection = most loaded connection
factor-of-safety = factor of safety
in = in { $mode }
unloaded = unloaded
axial-n-a = axial N/A
bending-m-s = bending M/S
shear-2 = shear { $link }
torsion = torsion
equivalent = equivalent
tension-compression-shear = tension, compression, shear
equivalent-buckling-bearing = equivalent, buckling, bearing
peak-overload-fatigue = peak, overload, fatigue
plastic-strain-and-where-it-tears = plastic strain, and where it tears
travel = travel
from-and-torsion-at-the-worst = τ from { $link } and torsion, at the worst point
with-4 = { $transverse_shear_pa } with { $torsion_pa }
e-at-the-worst-point = σe = √(σ² + 3τ²), at the worst point
from-up-to-and-up-to = from σ up to { $compressive_pa } and τ up to { $shear_pa }
stress = stress
in-kn-and-m = { $symbols }, in kN and m
u-n-pcr = U = −N / Pcr
u-n-area-bearing-capacity = U = −N / (area × bearing capacity)
u-stress-strength = U = stress / strength
utilization-2 = utilization
section-moduli-sy-sz = section moduli Sy, Sz
plastic-moments-fy-z = plastic moments fy Z
le-k-l-with-k-from = Le = K L, with K from the frame's own buckling mode
buckling-length = buckling length
critical-load = critical load
pcr-ei-le = Pcr = π²EI / Le²
bearing-capacity = bearing capacity
footing-area = footing area
footing-width = footing width

## plugins/connections/src/lib.rs

parts = parts
joints = joints
breaks = breaks
debris-3 = debris

## plugins/connections/src/report.rs

tick-s-left-a-frame-unsolved = { $ticks } tick(s) left a frame unsolved, and its connections unchecked

## plugins/core/src/edit.rs

at-s = at { $seconds } s: { $error }
the-test-has-begun-go-back = the test has begun; go back to your design to change it
a-challenge-brings-its-own-water = a challenge brings its own water, lava and weather; you can build, and shape the ground if it has a price
this-challenge-sells-no = this challenge sells no { $name }
that-came-with-the-challenge-only = that came with the challenge; only what you built can be changed or removed
that-is-outside-the-marked-site = that is outside the marked site

## plugins/core/src/input/syntax.rs

it-nests-deeper-than-the-limit = it nests deeper than the limit of { $nesting_limit }
must-be-a-number = { $field } must be a number
line-column = line { $line }, column { $col }: { $cause }

## plugins/core/src/input.rs

is-it-must-be-from-to = { $name } is { $value }; it must be from { $range } to { $range2 }
is-it-must-be-a-finite = { $name } is { $value }; it must be a finite number above zero
did-you-mean = Did you mean `{ $nearest }`?
unknown-the-choices-are = unknown { $kind } `{ $name }`.{ $hint } The choices are: { $choices }
is-larger-than-the-limit-of = { $path } is larger than the limit of { $limit_bytes } MB

## plugins/core/src/materials/soil.rs

deficit = deficit

## plugins/core/src/materials.rs

it-needs-a-name-and-a = it needs a name, and a pedigree that says where its values come from
the-number-of-materials = the number of materials
is-not-a-soil = `{ $name }` is not a soil
has-no-strength-to-check-against = `{ $name }` has no strength to check against
material-2 = material

## plugins/core/src/path.rs

field-2 = field
is-not-a-place-in-a = `{ $step }` is not a place in a list of { $items }
there-is-no-in = there is no `{ $step }` in { $value }
name-2 = name
cannot-be-set-to = `{ $path }` cannot be set to { $number }
is-not-a-number = `{ $path }` is not a number

## plugins/core/src/state.rs

the-saved-section-cannot-be-read = the saved section `{ $section }` cannot be read: { $cause }
it-comes-from-a-newer-version = it comes from a newer version of Loadpath
world-2 = world

## plugins/core/src/table.rs

line-may-be-thousands-or-a = line { $place }: `{ $cell }` may be thousands or a decimal; leave out the mark, or add a fourth decimal

## plugins/diagnostics/src/save/class.rs

cannot-read-the-folder = cannot read the folder { $folder }: { $error }
holds-more-than-files = { $folder } holds more than { $most_entries } files
holds-no-save-and-no-exported = { $folder } holds no save and no exported world

## plugins/diagnostics/src/save/contents.rs

it-was-cut-short-or-changed-2 = it was cut short or changed
it-holds-more-than-the-limit = it holds more than the limit of { $archive_file_limit } files
holds-saves-unpack-it-first = { $path } holds { $folders } saves; unpack it first
it-is-missing = it is missing
it-is-not-a-file = it is not a file
it-is-larger-than-the-limit = it is larger than the limit of { $limit_bytes } MB

## plugins/diagnostics/src/save/mod.rs

is-not-a-save-it-has = { $value } is not a save: it has no level.dat
holds-other-files-and-is-not = { $value } holds other files and is not a save, so it was left alone; choose a new or empty folder
is-open-in-another-loadpath-so = { $value } is open in another Loadpath, so it was left alone; close that one, or save under another name
has-level-format-and-this-version = { $path } has level format { $found }, and this version of Loadpath reads up to { $format }; it was left untouched
is-damaged = { $path } is damaged: { $cause }

## plugins/diagnostics/src/save/packing.rs

it-does-not-match-its-checksum = it does not match its checksum, so it was cut short or changed
it-unpacks-to-more-than-the = it unpacks to more than the limit of { $state_limit_bytes } MB
it-claims-to-unpack-to-bytes = it claims to unpack to { $size } bytes, which { $block } bytes cannot

## plugins/diagnostics/src/save/reading.rs

it-holds-no-record = it holds no record
it-has-no-format-number = it has no format number
it-has-no-checksum = it has no checksum

## plugins/diagnostics/src/save/writing.rs

there-is-a-save-there-already = there is a save there already

## plugins/fluids/src/edges.rs

range = range
a-level-needs-at-least-one = a Level needs at least one (seconds, meters) point, in order of time
all = all
west = west
east = east
north = north
south = south
a-tsunami-comes-from-the-sea = a tsunami comes from the sea, and the { $from } edge has none

## plugins/fluids/src/erosion/inspector.rs

worn-away = worn away
laid-down = laid down
riprap-its-shear-threshold = riprap, its shear, threshold
speed-of-a-piers-eddies = speed of a pier's eddies
bed-shear-threshold-c = bed shear τ, threshold τc
wear = wear
bed-load = bed load
could-hold-up-by-van-rijn = could hold up, by van Rijn
carries-sand-mud = carries sand, mud

## plugins/fluids/src/flood/mod.rs

the-grids-do-not-match-the = the grids do not match: the bed is { $columns } by { $rows } and the depth { $depth_columns } by { $depth_rows }
negative = negative
over-the-limit-of-m = over the limit of { $deepest_m } m
the-depth-in-row-column-is = the depth in row { $row }, column { $column } is { $depth_m }, which is { $fault }
an-inflow-a-gauge-or-the = an inflow, a gauge or the roughness does not lie on the bed's grid
that-would-take-some-steps-of = that would take some { $steps } steps of { $rows } cells, past the limit of { $step_limit } steps or { $cell_step_limit } cell-steps; check --seconds and the cell size

## plugins/fluids/src/flood/series.rs

second = second
seconds = seconds
minute = minute
minutes = minutes
hour-2 = hour
hours = hours
day = day
days = days
time = time
the-number-of-lines = the number of lines
there-is-no-row-of-a-3 = there is no row of a time in seconds and a rate in the first { $most_titles } lines
in-2 = in
inches = inches
is-in-another-unit-give-flows = { $name } is in another unit; give flows in m³/s and rain in mm/h
line = line { $number } { $cause }
is-not-a-time-and-a = is not a time and a rate
has-a-negative-rate-or-a = has a negative rate, or a time past 1e12 s
is-earlier-than-the-line-before = is earlier than the line before it

## plugins/fluids/src/hulls/inspector.rs

hull-displaces = hull displaces
buoyancy = buoyancy
water-in-hull-room = water in hull, room
lava-in-hull-room = lava in hull, room

## plugins/fluids/src/inspector.rs

water-depth-speed = water depth, speed
lava-depth = lava depth
lava-temperature-freezes-at = lava temperature, freezes at
viscosity-yield-strength = viscosity, yield strength
heat-loss = heat loss
wave-speed = wave speed

## plugins/fluids/src/lib.rs

bilges = bilges
erosion = erosion
waterworks = waterworks
the-fluids-grids-do-not-match = the fluids' grids do not match the terrain

## plugins/fluids/src/section.rs

the-lavas = the lava's { $field }
the-column = the column
the-row = the row
the-depth = the depth

## plugins/fluids/src/sources.rs

the-volume-or-rate-for-that = the volume or rate, for that radius,
the-number-of-sources = the number of sources
the-level-given-the-ground-there = the level, given the ground there,
there-is-no-spring-drain-or = there is no spring, drain or vent at { $at }

## plugins/fluids/src/under_way.rs

the-chill = the chill
the-speed = the speed

## plugins/fluids/src/waterworks/inspector.rs

the-water-is-not-up-to = the water is not up to it
the-lift-is-more-than-it = the lift is more than it can manage
its-inlet-is-dry = its inlet is dry
its-paddles-do-not-reach-the = its paddles do not reach the water
waiting-for-its-gauge = waiting for its gauge
idle-because = idle, because
flow-drowned = flow, drowned
the-barrel-passes = the barrel passes
the-mouth-passes = the mouth passes
flow-the-lesser = flow, the lesser
it-can-give = it can give
power-from-its-wheel = power from its wheel
force-on-the-paddles = force on the paddles
speed-power-given = speed, power given
flow-with-c-the-group-speed = flow, with c the group speed

## plugins/fluids/src/waterworks/spec.rs

wave-maker = wave maker
the-is-too-short-for-this = the { $name } is too short for this map's cells of { $cell_m } m
the-level = the level
give-a-level-as-above-or = give a level as `above` or `below`
no-level-is-both-above-and = no level is both above and below those
the-number-of-waterworks = the number of waterworks
there-is-no-gate-pump-or = there is no gate, pump or other waterwork at { $at }

## plugins/goals/src/bill.rs

cable-2 = { $name }, cable

## plugins/goals/src/brief.rs

a-scenario-may-have-a-lesson = a scenario may have a `lesson` or a `challenge`, but not both

## plugins/goals/src/challenge.rs

work = work
the-number-of-hints = the number of hints
solution = solution
mistake = mistake
alternative = alternative
the-time = the time
it-needs-something-to-keep-or = it needs something to `keep` or to `reach`, or a `village` to save

## plugins/goals/src/comparison.rs

predicted-2 = predicted
measured-2 = measured
formula-2 = formula
not-finished = not finished
task-not-done = task not done
passed = passed
no-agreement = no agreement
lesson = lesson

## plugins/goals/src/formula.rs

the-number-of-names-in-a = the number of names in a formula

## plugins/goals/src/lesson.rs

two-knobs-are-called = two knobs are called `{ $name }`
the-low-end-of = the low end of `{ $name }`
the-high-end-of = the high end of `{ $name }`
the-knob = the knob `{ $name }`
knob = knob
taken-needs-a-task = `taken: { $taken }` needs a `task`

## plugins/goals/src/lib.rs

challenge = challenge

## plugins/goals/src/score.rs

a-structure-could-not-be-solved = a structure could not be solved, so its strength went unchecked
its-materials-and-loads-were-not = its materials and loads were not the challenge's own
at-s-2 = at { $seconds } s
not-tested-cost = not tested, cost { $cost }
failed-cost = failed{ $when } ({ $text }), cost { $cost }
void-cost = void ({ $foul }), cost { $cost }
over-budget-cost = over budget, cost { $cost }
of-stars-cost = { $stars } of 3 stars, cost { $cost }

## plugins/goals/src/steps.rs

only-a-build-has-a-shift = only a Build has a `shift`

## plugins/goals/src/works.rs

piece = piece

## plugins/goals/src/worksheet.rs

by-the-formula = By the formula
note-the-settings-that-do-it = Note the settings that do it.
predict-2 = 1. Predict
experiment-2 = 2. Experiment
compare-2 = 3. Compare
think = 4. Think
name-and-date = Name and date:
begin-again-and-change-only-this = Begin again, and change only this setting. The formula is
answers = Answers:
the-formula-gives = The formula gives { $predicted }.
one-answer = One answer:
a-run-that-does-not-do = A run that does not do the task may give no measurement.
loadpath-is-educational-and-is-not = Loadpath is educational, and is not certified for design.

## plugins/hazards/src/eruption.rs

eruptions = eruptions

## plugins/hazards/src/ground_motion.rs

the-number-of-accelerations-g = the number of accelerations_g
recorded-quakes = recorded quakes
sweeps = sweeps

## plugins/hazards/src/lib.rs

upsets = upsets
the-number-of-at-once = the number of { $kind } at once

## plugins/hazards/src/quake.rs

quakes = quakes

## plugins/hazards/src/record_files.rs

units = units
is-not-an-acceleration = `{ $heading }` is not an acceleration
csv = csv
an-acceleration-of-g-is-over = an acceleration of { $peak } g is over the limit of { $strongest_g } g; if it is in m/s² or cm/s², say so in the column's heading
the-number-of-samples = the number of samples
line-names-npts-and-dt-but = line { $counts } names NPTS and DT, but does not give both
line-is-not-a-number = line { $place }: `{ $word }` is not a number
it-says-that-it-has-samples = it says that it has { $count } samples, and has { $values }
there-is-no-row-of-a-4 = there is no row of a time and an acceleration in the first { $most_titles } lines, and no PEER line with NPTS and DT
line-is-not-a-time-and = line { $place }: `{ $line }` is not a time and one acceleration
line-the-time-does-not-come = line { $place }: the time { $at_s } does not come after the one before it
the-step-of-its-times = the step of its times

## plugins/hazards/src/under_way.rs

records = records

## plugins/instruments/src/condition.rs

the-limit = the limit

## plugins/instruments/src/edit.rs

cannot-name-an-instrument-use-up = `{ $name }` cannot name an instrument: use up to { $longest_name } letters, digits and _, with a letter first
there-is-already-an-instrument-called = there is already an instrument called `{ $name }`
the-number-of-instruments = the number of instruments
the-result-is-read-from-so = the result is read from `{ $name }`, so it stays as it is
is-not-a-stopwatch = `{ $name }` is not a stopwatch

## plugins/instruments/src/history.rs

instrument = instrument
now = now
least = least
greatest-2 = greatest
statistic = statistic
kind = kind

## plugins/instruments/src/kinds.rs

length-2 = length
rise = rise
angle = angle
stopped-at = stopped at
depth-2 = depth
level = level
current = current
force-2 = force
shear-3 = shear
moment-2 = moment
tensile-stress = tensile stress
fatigue-2 = fatigue
fatigue-life-used = fatigue life used
wet-area = wet area
deepest = deepest
steepest = steepest
moisture = moisture
slope = slope
pore-pressure = pore pressure
sliding = sliding
deepest-water = deepest water
highest-water = highest water
deepest-lava = deepest lava
buried-by = buried by
farthest-moved = farthest moved
fallen = fallen
parts-fallen = parts fallen
burn = burn
worst-burn = worst burn
fastest = fastest
weight-carried = weight carried
figure = Figure

## plugins/instruments/src/lib.rs

instruments-2 = instruments

## plugins/instruments/src/mount.rs

supports = supports
yields = yields
energy = energy
the-end = the end
there-is-no-connection-spring-or = there is no connection, spring or loose body near { $at }
the-number-of-cells-in-it = the number of cells in it
simulated-section-of-the-record = simulated section of the record
is-not-a-number-or-a = `{ $figure }` is not a number or a flag

## plugins/language/src/shelf.rs

line-2 = line { $line }: { $kind }
the-language-has-more-than-the = the language `{ $wanted }` has more than the limit of { $most_files } files
is-no-language-tag-such-as = `{ $tag }` is no language tag, such as it or pt-BR

## plugins/language/src/vetting.rs

a-message-has-more-than-the = a message has more than the limit of { $most_brackets } brackets
an-escape-has-a-letter-where = an escape has a letter where its digits should be

## plugins/mechanics/src/flow/creep/stored.rs

a-cell-lies-outside-its-grid = a cell lies outside its grid

## plugins/mechanics/src/flow/mod.rs

needed-more-substeps-than-the-ceiling = { $what } needed more substeps than the ceiling to hold its Courant target { $exceedances } time(s), and lost { $lost_s } s
depth-m-velocity-m-s = depth { $depth_m } m, velocity { $east }, { $south } m/s

## plugins/mechanics/src/flow/water/stored.rs

the-waters-grids-differ-in-size = the water's grids differ in size

## plugins/mechanics/src/frame.rs

the-frames-stiffness-is-singular-some = the frame's stiffness is singular: some part of it is not held

## plugins/mechanics/src/grid.rs

a-grid-does-not-hold-by = a grid does not hold { $columns } by { $rows } samples

## plugins/mechanics/src/planet.rs

crust = crust
mantle = mantle
outer-core = outer core
inner-core = inner core

## plugins/mechanics/src/profile.rs

solid-2 = solid
round-2 = round
tube-2 = tube
pipe-2 = pipe

## plugins/mechanics/src/section.rs

compression = compression
combined-stress = combined stress
buckling = buckling
bearing = bearing
undermining = undermining
yielding = yielding
unseating = unseating

## plugins/sim/src/audit/claims.rs

nothing-of-that-name = nothing of that name
level-dat-gives-as-but-the = level.dat gives { $name } as { $claimed }, but the state holds { $held }
level-dat-lacks = level.dat lacks { $name }

## plugins/sim/src/audit/mod.rs

its-state-is-not-one-that = its state is not one that Loadpath could have written
pupil-2 = pupil
it-was-saved-earlier-by = it was saved earlier by “{ $name }”
the-previous-copy = the previous copy: { $error }
another-version-made-this-save-so-2 = another version ({ $build }) made this save, so a replay cannot tell whether it is true; audit it with that version of Loadpath
it-is-longer-than-the-s = it is longer than the { $longest_replay_s } s that a replay will run, so a replay cannot tell whether it is true
another-build-ran-it-until-s = another build ({ $build }) ran it until { $from_s } s, so the replay begins there
another-kind-of-processor-made-this = another kind of processor ({ $build }) made this save and may round differently, so a replay cannot tell whether it is true
it-agreed-at-s = it agreed at { $tick } s
replaying-the-scenario-seed-and-edits = replaying the scenario, seed and edits first differs at the checkpoint of { $seconds } s (tick { $tick })

## plugins/sim/src/authoring.rs

what-will-read-at-the-end = What { $label } will { $name } read at the end?
how-many-connections-will-break = How many connections will break?
my-lesson = My lesson
so-much-of-this-world-has = so much of this world has changed that its file would take { $size_mb } MB, and a file may be { $limit_mb } MB; make it from a smaller map

## plugins/sim/src/design.rs

is-not-a-challenge-so-it = “{ $name }” is not a challenge, so it has no design
the-design-cannot-be-packed = the design cannot be packed: { $cause }
the-length-of-the-code = the length of the code
that-is-no-designs-code-one = that is no design's code; one begins with { $prefix }
the-code-is-cut-short-or = the code is cut short or mistyped; copy all of it again
the-design-in-the-code-cannot = the design in the code cannot be read
is-not-a-challenge = `{ $name }` is not a challenge
the-number-of-edits = the number of edits

## plugins/sim/src/history.rs

undo-2 = undo
redo-2 = redo
there-is-nothing-to = there is nothing to { $verb }

## plugins/sim/src/level_draft.rs

shocks = shocks
storms-2 = storms
winds = winds
waves-2 = waves
floods = floods
my-way = my way
my-level = My level
strengths = strengths
flows = flows
a-level-needs-something-to-save = a level needs something to save; choose Add buildings or Add plots, click the ground, and tick it

## plugins/sim/src/origin.rs

the-scenarios-edit-was-refused = the scenario's edit was refused { $refusal }
bodies-cells-or-particles-went-non = { $count } bodies, cells or particles went non-finite and were isolated

## plugins/sim/src/parameters.rs

the-list-is-empty = the list is empty
parameter = parameter
is-not-a-number-it-holds = `{ $written }` is not a number; it holds { $names }
is-set-twice = `{ $written }` is set twice
holds-no-number-to-scale = `{ $written }` holds no number to scale

## plugins/sim/src/perturbation.rs

a-perturb-changes-a-world-that = a `Perturb` changes a world that has begun, so this step needs an `every`
the-mass-that-it-gives-a = the mass that it gives a solid
the-load-that-it-gives-a = the load that it gives a joint

## plugins/sim/src/scenario/catalog.rs

scenario = scenario

## plugins/sim/src/scenario/sections.rs

a-scenario-needs-a-name = a scenario needs a `name`
currents = currents
condition = condition
time-is-for-the-players-design = time 0 is for the player's design, so the scenario's `edits` must come later

## plugins/sim/src/scenario.rs

the-cameras-at = the camera's at
the-distance-from-the-cameras-at = the distance from the camera's at to its look_at
has-things-at-fixed-places-so = `{ $name }` has things at fixed places, so its size cannot be changed

## plugins/sim/src/signature.rs

a-pupils-name-is-one-line = a pupil's name is one line of up to { $longest_pupil_name } characters

## plugins/sim/src/timeline.rs

no-checkpoints-are-being-kept = no checkpoints are being kept

## plugins/studies/src/bench.rs

this-world-has-no-bench = this world has no bench

## plugins/studies/src/experiment.rs

with-each-input-at-its-median = with each input at its median
seconds-is-a-world-must-run = seconds is { $seconds }; a world must run for at least one tick
resolution = resolution
a-hazard-map-needs-one-grid = a hazard map needs one grid, so `size` and `resolution` cannot be inputs
nothing-can-slide-at-x-z = nothing can slide at x = { $x }, z = { $z }: it is level, or bare rock
this-model-needs-a-world = this model needs a `world`
sample-with = sample { $sample }, with { $vec }
sample-has-no-world = sample { $sample } has no world
sample = { $subject }, sample { $sample }

## plugins/studies/src/goals.rs

has-no-lesson-or-challenge-section = `{ $name }` has no `lesson` or `challenge` section
survived-of-samples = survived { $survived } of { $samples } samples
doing-nothing = doing nothing
its-solution-does-not-earn-all = its solution does not earn all three stars
it-stores-no-mistake = it stores no mistake
its-alternative-does-not-pass = its alternative does not pass
its-mistake-holds = its mistake holds
its-mistake-is-over-budget-so = its mistake is over budget, so nobody would try it
its-solution-does-not-pass = its solution does not pass
doing-nothing-passes = doing nothing passes

## plugins/studies/src/job.rs

cannot-start-a-thread = cannot start a thread: { $error }
the-work-in-the-background-crashed = the work in the background crashed

## plugins/studies/src/leaderboard.rs

rank-2 = rank
stars-2 = stars
cost = cost
result-2 = result
notes = notes
its-level-is-not-a-known = its level is not a known one; add the level's file
made-in-another-version-of-the-2 = made in another version of the level, and scored in this one
not-ranked = not ranked: { $error }
the-same-design-as = the same design as { $name }

## plugins/studies/src/lib.rs

study-2 = study
there-is-no-file = there is no file { $path }

## plugins/studies/src/outputs.rs

has-no-value = `{ $path }` has no value
is-a-list-name-one-item = `{ $path }` is a list; name one item, as in `{ $path2 }[0]`
there-is-no-part-with-the = there is no part with the id { $id }

## plugins/studies/src/subject.rs

there-is-no-file-or-save = there is no file or save { $path }

## plugins/studies/src/suggest.rs

bare-cannot-slide = bare { $name } cannot slide
friction-angle = friction angle (°)
cohesion-pa = cohesion (Pa)
density-kg-m = density (kg/m³)
will-the-at-slide = Will the { $name } at { $x }, { $z } slide?
this-world-has-no-soil-to = this world has no soil to slide
friction-angle-factor = friction angle factor
cohesion-factor = cohesion factor
density-factor = density factor
where-may-the-ground-slide = Where may the ground slide?
there-is-no-connection-here-that = there is no connection here that could break
strength-factor = { $name } strength factor
stiffness-factor = stiffness factor
load-factor = load factor
ground-bearing-factor = ground bearing factor
will-part-hold = Will part { $part } hold?
will-everything-hold = Will everything hold?

## plugins/terrain/src/brush.rs

the-brushs-height = the brush's height
the-brushs-share = the brush's share
the-ground-cannot-be-replanted-in = the ground cannot be replanted in this challenge
only-a-soil-can-be-painted = only a soil can be painted in a challenge
the-ground-cannot-be-reshaped-in = the ground cannot be reshaped in this challenge
the-brush-reaches-outside-the-marked = the brush reaches outside the marked site; make it smaller, or keep it farther in
the-number-of-dabs-along-it = the number of dabs along it
the-height = the height
the-top-of-the-rock = the top of the rock
cell-or-its-material-is-not = cell ({ $column }, { $row }) or its material is not in this world
a-patch-is-only-for-undoing = a `Patch` is only for undoing; shape the ground with `Sculpt`

## plugins/terrain/src/condition.rs

dampness = dampness
the-count-of-cells = the count of cells

## plugins/terrain/src/elevation/aerial.rs

the-picture-cannot-be-read = the picture cannot be read: { $cause }
the-number-of-pixels = the number of pixels
a-picture-of-by-has-not = a picture of { $width } by { $height } has not the shape of the map's { $columns } by { $rows } cells; export it with the same extent
its-pixels-are-save-it-as = its pixels are { $color }; save it as 8-bit RGB
it-is-no-png-jpeg-or = it is no PNG, JPEG or TIFF
it-ends-too-soon = it ends too soon

## plugins/terrain/src/elevation/ascii.rs

line-3 = line { $line }
esri-ascii-header-key = ESRI ASCII header key
has-no-value-2 = { $key } has no value
is-given-twice = { $key } is given twice
the-header-has-no-this-is = the header has no { $key }; this is not an ESRI ASCII grid, a GeoTIFF, an XYZ list, a PNG or an .hgt file
is-it-must-be-a-whole = { $key } is { $value }; it must be a whole number above zero
the-cell-size = the cell size
there-are-more-values-than-the = there are more values than the { $columns } by { $rows } that the header gives
is-not-an-elevation-in-meters = { $word } is not an elevation in meters; if it marks no data, give it as NODATA_value
the-file-ends-after-of-the = the file ends after { $found } of the { $rows } values that { $columns } by { $rows2 } needs

## plugins/terrain/src/elevation/earth.rs

if-they-are-not-give-height = if they are not, give --height-unit
the-files-scale-of-and-offset = The file's scale of { $scale } and offset of { $offset } were applied.
taken-to-be-in-feet-as = { $height_note } taken to be in feet, as the cells are; { $remedy }.
taken-to-be-in-meters-though = { $height_note } taken to be in meters, though the file says { $unit }; { $remedy }.
in-units-of-m-and-were = { $height_note } in units of { $height_unit_m } m, and were converted to meters.
the-grid-is-sheared-resample-it = the grid is sheared; resample it with north up
cells-are-in-degrees-at-latitude = Cells are in degrees; at latitude { $unit } they are { $along_m } m east by { $down_m } m north.
cells-are-not-in-meters-on = Cells are not in meters on the ground; there they are { $along_m } by { $down_m } m.
the-grid-is-turned-by-a = The grid is turned by { $value }°; a world's east is along its rows.
taken-to-be-in-units-of = { $height_note } taken to be in units of { $unit_m } m, as asked.

## plugins/terrain/src/elevation/geotiff.rs

cannot-encode-the-geotiff = cannot encode the GeoTIFF: { $error }

## plugins/terrain/src/elevation/gray_png.rs

the-png-is-damaged-or-cut = the PNG is damaged or cut short: { $error }
the-elevation-of-black = the elevation of black
the-elevation-of-white = the elevation of white
the-png-is-in-color-a = the PNG is in color; a heightmap must be 16-bit or 8-bit grayscale
a-png-holds-no-scale-so = A PNG holds no scale, so heights are its raw gray levels.
the-png-has-only-gray-levels = The PNG has only 256 gray levels, so slopes will be stepped.
to-read-it-back-give-cell = To read it back, give --cell { $cell_m } --range { $low_m },{ $high_m }
cannot-encode-the-png = cannot encode the PNG: { $error }

## plugins/terrain/src/elevation/mod.rs

a-grid-of-by-cannot-be = a grid of { $columns } by { $rows } cannot be read; it must have from 1 to { $cell_limit } cells
its-cell-size-and-its-place = Its cell size and its place come from its world file.
its-world-file-does-not-hold = Its world file does not hold six numbers that place a grid, and is left out.
it-does-not-say-where-it-2 = It does not say where it lies, so one of its corners is put at 0,0.
its-prj-names-no-coordinate-system = Its .prj names no coordinate system that can be read, and is left out.
cells-are-taken-to-be-m = Cells are taken to be { $cell_m } m, as asked.
the-cell-size-in-meters = the cell size in meters
every-cell-is-marked-as-having = every cell is marked as having no data
cannot-write-esri-ascii-cannot-hold = cannot write { $path }: ESRI ASCII cannot hold a grid that is turned; end the name in .tif

## plugins/terrain/src/elevation/prepare.rs

a-patch-is-four-whole-numbers = a patch is four whole numbers, COLUMN,ROW,COLUMNS,ROWS, such as 100,40,257,257
that-makes-by-samples-a-world = that makes { $columns } by { $rows } samples; a world needs from 2 to { $widest_world } a side
the-width-of-the-ground-in = the width of the ground in meters
and-the-elevations-of-black-and = and the elevations of black and white (--range LOW,HIGH)
the-file-holds-no-scale-give = the file holds no scale; give the cell size (--cell METERS){ $range }
the-patch-does-not-lie-within = the patch { $column },{ $row },{ $columns },{ $rows } does not lie within the file's { $all_columns } by { $all_rows } cells
using-the-patch-of-the-files = Using the patch { $column },{ $row },{ $columns },{ $rows } of the file's { $all_columns } by { $all_rows } cells.
all-cells-of-the-patch-have = all { $filled } cells of the patch have no data
filled-cells-that-had-no-data = Filled { $filled } cells that had no data from their neighbors.
resampled-to-by-square-cells-of = Resampled to { $resampled } by { $rows } square cells of { $north_m } m, so that slopes stay true.

## plugins/terrain/src/elevation/sidecars.rs

has-no-prj-since-the-coordinate = { $grid } has no .prj, since the coordinate system has no full definition.
the-zip-archive-is-damaged = the zip archive is damaged: { $cause }
the-zip-archive-holds-hgt-asc = the zip archive holds { $names } .hgt, .asc, .xyz or .tif files; it must hold exactly one
unpacks-to-more-than-the-limit = { $name } unpacks to more than the limit of { $limit_bytes } MB

## plugins/terrain/src/elevation/srtm.rs

an-hgt-tile-has-or-bytes = an .hgt tile has 2884802, 12970802 or 25934402 bytes, and this has { $bytes }
an-hgt-tiles-name-gives-its = an .hgt tile's name gives its latitude and so its cell size; name it like N43E007.hgt

## plugins/terrain/src/elevation/tiff_blocks.rs

the-tiff-is-damaged-cut-short = the TIFF is damaged, cut short or of a kind that cannot be read: { $cause }
the-tiff-is-a-color-picture = the TIFF is a color picture or has several bands; elevation needs a single band of numbers
the-tiffs-bit-samples-cannot-be = the TIFF's { $bits }-bit samples cannot be read; save it as 32-bit floats
its-blocks-do-not-fit-its = its blocks do not fit its size
a-zstd-block-unpacks-to-more = a ZSTD block unpacks to more than its strip or tile can hold
the-tiffs-compression-number-cannot-be = the TIFF's compression, number { $other }, cannot be read; save it with LZW, Deflate, ZSTD or LERC
a-block-holds-too-few-samples = a block holds too few samples
a-lerc-block-is-not-of = a LERC block is not of its tile's size

## plugins/terrain/src/elevation/xyz.rs

there-is-no-row-of-an-2 = there is no row of an x, a y and a height in the first { $most_titles } lines
there-are-more-points-than-the = there are more points than the limit of { $cell_limit }
line-is-not-an-x-a = line { $number } is not an x, a y and a height
the-points-do-not-lie-on = the points do not lie on a regular grid; interpolate them to one in a GIS program
line-the-point-has-two-heights = line { $line }: the point { $x }, { $y } has two heights

## plugins/terrain/src/generate.rs

soil = soil
resolution-is-it-must-be-one = resolution is { $samples }; it must be one of { $resolutions }
sandstone = sandstone

## plugins/terrain/src/groundwater/drains.rs

the-drains-length = the drain's length
the-number-of-land-drains = the number of land drains
there-is-no-land-drain-at = there is no land drain at { $value }

## plugins/terrain/src/groundwater/mod.rs

water-table-below-the-ground = water table, below the ground
can-take-in = can take in

## plugins/terrain/src/inspector.rs

cell-2 = Cell { $cell }, { $cell2 }: { $name }
elevation-soil-depth = elevation, soil depth
slip-circle = slip circle
what-moves-it = what moves it
the-circle-since-the-soil-is = the circle, since the soil is deep
f-bearing-capacity-pressure = F = bearing capacity / pressure
f-c-u-tan-in-kpa = F = (c + (σ − u) tan φ) / τ, in kPa
too-steep-for-the-model = too steep for the model
slope-2 = slope β
quakes-coefficient-k = quake's coefficient k
vertical-stress-z = vertical stress γz

## plugins/terrain/src/land.rs

cell-is-not-in-this-world = cell { $cell } is not in this world
is-off-the-map-which-reaches = ({ $at }, { $at2 }) is off the map, which reaches ±{ $half } m east and ±{ $half2 } m south

## plugins/terrain/src/lib.rs

groundwater = groundwater
surcharge = surcharge
bearings = bearings
slides = slides
walls-2 = walls
afloat = afloat
planet = planet
the-terrains-grids-and-materials-do = the terrain's grids and materials do not agree

## plugins/terrain/src/riprap.rs

the-size-of-a-stone = the size of a stone

## plugins/terrain/src/screening/sweep.rs

cell-s-of-soil-are-too = { $cells } cell(s) of soil are too steep for the infinite-slope model

## plugins/terrain/src/section.rs

the-number-of-circles-of-riprap = the number of circles of riprap
captured-ground = captured ground
a-side-of-the-captured-ground = a side of the captured ground
the-captured-cell-m = the captured cell_m
a-captured-height = a captured height

## plugins/terrain/src/slides.rs

sliding-soil = sliding soil

## plugins/tube_sort/src/bench.rs

overlapping-start = overlapping start
tubes-start-inside-each-other-and = tubes start inside each other, and the solver has to force them apart
soft-contacts = soft contacts
tubes-sink-into-each-other-and = tubes sink into each other and into the floor
margin = margin
tubes-float-on-a-gap-touching = tubes float on a gap, touching nothing
cylinders = cylinders
sharp-rims-make-contact-points-jump = sharp rims make contact points jump from tick to tick
heavy-damping = heavy damping
tubes-fall-as-if-through-syrup = tubes fall as if through syrup, which hides motion and does not end it
no-rolling-friction = no rolling friction
nothing-stops-a-tube-that-rolls = nothing stops a tube that rolls or spins
a-bench-needs-sleeping-and-contact = a bench needs sleeping and contact_recycling off: both would fake a settled pile
the-ground-at-the-origin-is = the ground at the origin is { $ground_m } m high, and would bury the bench; use `Flat` terrain

## plugins/tube_sort/src/edit.rs

this-world-has-no-bench-drop = this world has no bench; `Drop` sets one up
the-player-does-not-have-the = the player does not have the gripper; `Driver(Player)` takes it

## plugins/tube_sort/src/incline.rs

the-inclines-angle = the incline's angle

## plugins/tube_sort/src/inspection.rs

ejected-and-out-of-the-task-2 = ejected, and out of the task
sorted = sorted
outside-the-center-basket = outside the center basket
in-the-center-basket = in the center basket
blue-tube = Blue tube
orange-tube = Orange tube
length-diameter = length, diameter
mass-friction = mass, friction
over-2 = over
within = within
greatest-last-second = greatest { $name }, last second
the-ground = the ground
the-basket = the basket
a-finger = a finger
tube-4 = tube { $other }
solid-3 = solid { $other }
n-against = N against { $against }
rolling = rolling
against-2 = { $name } against { $against }

## plugins/tube_sort/src/layout.rs

standard = standard
original = original
small = small
wide = wide
the-baskets-length = the basket's length
the-baskets-width = the basket's width

## plugins/tube_sort/src/player.rs

the-gripper-already-has-moves-waiting = the gripper already has { $most_orders } moves waiting

## plugins/tube_sort/src/report.rs

the-benchs-teaching-mistake-is-on = the bench's teaching mistake `{ $name }` is on: { $effect }

## plugins/tube_sort/src/settling.rs

speed-2 = speed
spin = spin
drift = drift
penetration = penetration
outside-the-basket = outside the basket
not-finite = not finite

## plugins/uq/src/calculations.rs

input = input
this-model-needs-an-input-one = this model needs an input `{ $name }`; one that is known may be `Fixed(...)`
cohesion = cohesion
saturation = saturation
submerged = submerged
width-2 = width
axial = axial
youngs = youngs
amplitude-2 = amplitude
mean = mean
cycles = cycles

## plugins/uq/src/chart.rs

outputs = Outputs
outputs-failure-is = Outputs: failure is { $failure }
what-matters-most = What matters most
rank-correlation-with-the-output-2 = rank correlation with the output
convergence-with-confidence = Convergence, with 95% confidence
samples-of-seed = { $samples } samples of { $model }, seed { $seed }.
educational-not-certified-3 = Educational, not certified.

## plugins/uq/src/design.rs

it-must-be-between-two-different = it must be between two different inputs, and no pair may be given twice
the-correlations-contradict-one-another-pairs = the correlations contradict one another; pairs that are not listed count as 0

## plugins/uq/src/distribution.rs

mode = mode
fixed = fixed
uniform = uniform
normal = normal
truncated-normal = truncated normal
lognormal = lognormal
triangular = triangular
is-it-must-be-a-number = { $name } is { $value }; it must be a number within ±{ $largest_parameter }
the-deviation-std-dev = the deviation std_dev
the-range-is-inverted-or-empty = the range is inverted or empty: min is { $min }, and must be below max, { $max }
mode-is-it-must-lie-from = mode is { $mode }; it must lie from min to max, { $min } to { $max }
min-to-max-to-is-more = min to max, { $min } to { $max }, is more than { $farthest_tail } deviations from the mean

## plugins/uq/src/figures.rs

failure-probability = failure probability (%)
no-sample-failed-the-chance-may = No sample failed; the chance may still be up to { $high } (95% confidence)
fail-to-with-confidence = { $chance } fail; { $low } to { $high } with 95% confidence
the-mean-is = The mean is { $mean }
no-sample-gave-a-finite-output = No sample gave a finite output

## plugins/uq/src/formula/grammar.rs

at-the-end = { $cause }, at the end
at-3 = { $cause }, at `{ $rest }`
it-cannot-be-read = it cannot be read
a-bracket-is-never-closed = a bracket is never closed
this-bracket-was-never-opened = this bracket was never opened
there-is-a-comma-too-many = there is a comma too many; decimals take a point
a-power-of-a-power-needs = a power of a power needs brackets
one-of-is-missing = one of + - * / ^ is missing
needs-two-values = `{ $word }` needs two values
a-number-an-input-or-a = a number, an input or a bracket is missing
function = function

## plugins/uq/src/formula/mod.rs

this-is-no-number-a-product = this is no number; a product needs its `*`, at `{ $word }`

## plugins/uq/src/results.rs

the-ranges-are-your-assumptions-not = The ranges are your assumptions, not measurements, and the results are no better than they are.
and-3 = { $between } and { $between2 }: { $rank }
sample-2 = sample
output = output
failed-2 = failed
status = status
were-refused-and-gave-no-output = were refused, and gave no output. The first: { $cause }
gave-no-finite-output-and-are = gave no finite output, and are left out of the statistics
were-not-time-accurate-and-are = were not time-accurate, and are kept in the statistics
of-runs-2 = { $count } of { $runs } runs { $flaw }.

## plugins/uq/src/runner.rs

the-study-was-cancelled = the study was cancelled
a-samples-world-crashed = a sample's world crashed

## plugins/uq/src/study.rs

below = below
above = above
least-factor-of-safety = least factor of safety
fatigue-damage = fatigue damage
least-2 = least { $path }
greatest-3 = greatest { $path }
failing-area-m = failing area (m²)
a-formula = a formula
an-infinite-slope = an infinite slope
a-section-of = a section of { $material }
fatigue-of = fatigue of { $material }
run-for-s = “{ $world }”, run for { $seconds } s
the-ground-of-at-x-m = the ground of “{ $world }” at x = { $x } m, z = { $z } m
the-ground-of = the ground of “{ $world }”
the-ground-of-over-s = the ground of “{ $world }” over { $seconds } s
a-study-needs-a-name = a study needs a `name`
the-number-of-inputs = the number of inputs
samples-times-inputs = samples times inputs
the-number-of-samples-of-a = the number of samples of a world, Sobol's included
each-input-needs-a-name-of = each input needs a name of its own
sets-and-scales-name-a-worlds = `sets` and `scales` name a world's numbers, and this model has no world
scales = scales
sets = sets
the-limit-in-failure-must-be = the limit in `failure` must be a finite number
sobol-indices-need-independent-inputs-and = Sobol indices need independent inputs, and these are correlated
drop-sobol-or-the-correlations = { $cause }; drop `sobol` or the `correlations`
in-the-formula = in the formula
this-model-needs-a-world-2 = this model needs a world

## plugins/village/src/fate.rs

reached-by-lava = reached by lava
burnt = burnt
buried = buried
undermined = undermined
swept-by-the-current = swept by the current
flooded = flooded
collapsed = collapsed
fell = fell
overturned = overturned
sunk = sunk
adrift = adrift
m-of-lava = { $value } m of lava
charred = { $value }% charred
m-of-earth = { $value } m of earth
m-of-ground-gone = { $value } m of ground gone
depth-times-speed-m-s = depth times speed { $value } m²/s
m-of-water = { $value } m of water
of-it-down = { $value }% of it down
dropping-at-m-s = dropping at { $value } m/s
tilted-by = tilted by { $value }°
m-under = { $value } m under
its-mooring-gone = its mooring gone
with-at-the-worst = with { $cause } at the worst
at-s-3 = { $cause } at { $tick } s
arrived-at-s = { $name }: arrived at { $tick } s
did-not-arrive = { $name }: did not arrive
is-to-arrive = { $name } is to arrive
saved-2 = { $name }: saved
is-to-be-saved = { $name } is to be saved
past = { $cause } past { $limit }

## plugins/village/src/founding.rs

the-number-of-places = the number of places
there-is-already-a-place-called = there is already a place called `{ $name }`
nothing-is-built-in-that-rectangle = nothing is built in that rectangle
place-2 = place

## plugins/village/src/lib.rs

village = village
the-village-does-not-fit-the = the village does not fit the map

## plugins/village/src/place.rs

house-2 = house
cabin-2 = cabin
school-2 = school
mill-2 = mill
lighthouse-2 = lighthouse
boat-2 = boat
trees-2 = trees
road-2 = road
vehicle-2 = vehicle
structure = structure
the-length-of-its-name = the length of its name
the-number-of-points-in = the number of points in `{ $list }`
through = through
route = route
a-boat-needs-m-of-water = a boat needs { $afloat_m } m of water

## plugins/wind/src/drag.rs

wind-2 = wind
