# Model-translated from the English.

that-would-make-parts-and-bodies = así habría { $solids } piezas y cuerpos; el límite es { $solid_limit }

edits = ediciones

the-point = el punto
there-is-no-loose-body-at = no hay ningún cuerpo suelto en { $at }

player = jugador
there-is-no-part-or-body = no hay ninguna pieza ni cuerpo en { $at }
nothing-is-being-held = no hay nada agarrado

body = Cuerpo { $id }: { $name }
mass-2 = masa
position = posición
speed-spin = velocidad, giro
moisture-burn = humedad, quemado
net-force = fuerza neta
with-w-n = { $numbers }, con W = { $weight_n } N
tension = tracción
slack = sin tensar
mean-tension-with-damping = tracción media, con amortiguamiento
damping-2 = amortiguamiento
snaps-at = se rompe a

bodies = cuerpos
solids = sólidos
pivots = pivotes
finishes = acabados
servos = servos
solver = solucionador
springs = resortes

a-solid-is-made-of-a = un sólido es de un material que no está en la tabla

a-capsules-height-is-it-must = la altura de una cápsula es { $height }; debe ser al menos el doble de su radio
size-2 = tamaño
height-2 = altura

spring-substeps-are-off-so-a = los subpasos de los resortes están desactivados, así que un resorte o una cuerda muy rígidos ganan energía sin límite

from = desde
give-only-one-of-prestress-sag = indica solo uno entre `prestress`, `sag` y `length`, porque cada uno determina los demás

body-2 = cuerpo

springs-needed-more-substeps-than-the =
    los resortes necesitaron más subpasos que el máximo { $events ->
        [one] { $events } vez
       *[other] { $events } veces
    }, y se ablandaron

cannot-draw-a-charts-name-must = no se puede dibujar { $path }: el nombre de una gráfica debe acabar en .svg o .png
cannot-draw = no se puede dibujar { $path }: { $cause }

the-length-of-axis = la longitud de axis

a-cable-with-knots-cannot-end = un cable con nudos no puede acabar en el nudo de otro que se construye a la vez
is-a-soil-and-cannot-be = `{ $name }` es un suelo y no sirve para construir
its-length = su longitud
there-is-already-a-body-called = ya hay un cuerpo llamado `{ $name }`

a-challenge-is-built-from-blocks = en un desafío se construye con bloques, vigas, placas, muros y cables que se sostengan solos
that-would-make-a-design-of = así el diseño tendría { $parts } piezas; el límite es { $most_parts }
a-cable-in-a-challenge-runs = en un desafío, los cables van rectos de un extremo al otro, sin nudos
an-isolator-in-a-challenge-goes = en un desafío, los aisladores van al pie de una columna
nothing = nada
is-not-on-sale-here-this = aquí no se vende { $name }; este desafío ofrece: { $sold }
that-is-wholly-under-the-ground = eso queda del todo bajo tierra; cava primero o deja que sobresalga una parte
most-of-that-is-inside-other = casi todo eso queda dentro de otras piezas; constrúyelo al lado
a-cable-or-a-damper-in = en un desafío, los cables y amortiguadores acaban en una pieza o en el terreno
a-footing-goes-under-a-part = una zapata va bajo una pieza que hayas construido, y no hay ninguna en { $at }
a-footing-stands-on-the-ground = una zapata se apoya en el terreno, y { $at } está en el aire
that-is-in-the-way-of = eso estorba a algo que la prueba necesita
that-runs-into-another-part-blocks = eso choca con otra pieza; los bloques y las placas pueden tocarse, pero no solaparse
at-2 = { $refusal }, en { $at }

a-piece-of-it = uno de sus trozos
a-tile-of-it = una de sus losas
its-crest-is-below-the-ground = su cresta queda bajo el terreno en toda su longitud

the-number-of-copies = el número de copias
step-is-along-an-axis-with = step es 0 en un eje con más de una copia, así que coincidirían
only-of-copies-fit-m-apart =
    solo { $spots ->
        [one] cabe
       *[other] caben
    } { $spots } de { $count } copias separadas { $apart } m en un radio de { $radius } m

no-beam-ends-at = ninguna viga acaba en { $from }
none-of-that-is-a-beam = nada de eso es una viga ni un bloque

its-level-length = su longitud horizontal
the-size-of-its-rise = el valor de su altura

wall-2 = pared
flange = ala
web = alma

there-is-no-beam-or-block = no hay ninguna viga ni bloque en { $at }

the-solve-budget-put-off-check =
    el límite de cálculo aplazó { $deferred_checks ->
        [one] { $deferred_checks } comprobación
       *[other] { $deferred_checks } comprobaciones
    } de estructuras dañadas, así que se rompieron más tarde o menos
the-fragment-budget-kept-small-pieces = el límite de fragmentos dejó enteros los trozos pequeños y desmenuzó { $crumbled }, con { $crumbled_kg } kg en total

no-debris-is-flying = no hay escombros volando
debris-2 = escombro { $number }
crumbs = esquirlas { $number }
at-m-moving-at-m-s = en { $at } m, moviéndose a { $velocity } m/s

flexes = flexiones
sways = oscilaciones
hanging = colgando

a-frame-could-not-be-solved =
    un entramado no se pudo resolver durante un tic completo { $slowed ->
        [one] { $slowed } vez
       *[other] { $slowed } veces
    }, y se quedó atrás

connection-by-m = Conexión { $id }: { $width_m } por { $depth_m } m, { $profile }
part = Pieza { $id }: { $name }
deflection-2 = desplazamiento
most-loaded-connection = conexión más cargada
factor-of-safety = factor de seguridad
in = a { $mode }
unloaded = sin carga
axial-n-a = axial N/A
bending-m-s = flexión M/S
shear-2 = cortante { $link }
torsion = torsión
equivalent = equivalente
tension-compression-shear = tracción, compresión, cortante
equivalent-buckling-bearing = equivalente, pandeo, hundimiento
peak-overload-fatigue = pico, sobrecarga, fatiga
plastic-strain-and-where-it-tears = deformación plástica, y la de rotura
travel = recorrido
from-and-torsion-at-the-worst = τ por { $link } y torsión, en el punto más desfavorable
with-4 = { $transverse_shear_pa } con { $torsion_pa }
e-at-the-worst-point = σe = √(σ² + 3τ²), en el punto más desfavorable
from-up-to-and-up-to = con σ de hasta { $compressive_pa } y τ de hasta { $shear_pa }
stress = tensión
in-kn-and-m = { $symbols }, en kN y m
u-n-pcr = U = −N / Pcr
u-n-area-bearing-capacity = U = −N / (área × capacidad portante)
u-stress-strength = U = tensión / resistencia
utilization-2 = aprovechamiento
section-moduli-sy-sz = módulos resistentes Sy, Sz
plastic-moments-fy-z = momentos plásticos fy Z
le-k-l-with-k-from = Le = K L, con K obtenido del modo de pandeo del propio entramado
buckling-length = longitud de pandeo
critical-load = carga crítica
pcr-ei-le = Pcr = π²EI / Le²
bearing-capacity = capacidad portante
footing-area = área de la zapata
footing-width = ancho de la zapata

parts = piezas
joints = uniones
connections = conexiones
breaks = roturas
debris-3 = escombros

tick-s-left-a-frame-unsolved =
    { $ticks ->
        [one] { $ticks } tic dejó
       *[other] { $ticks } tics dejaron
    } un entramado sin resolver y sus conexiones sin comprobar

at-s = a los { $seconds } s: { $error }
the-test-has-begun-go-back = la prueba ya ha empezado; vuelve a tu diseño para cambiarlo
a-challenge-brings-its-own-water = un desafío trae su propia agua, lava y clima; puedes construir, y modelar el terreno si tiene precio
this-challenge-sells-no = este desafío no vende { $name }
that-came-with-the-challenge-only = eso venía con el desafío; solo puedes cambiar o quitar lo que hayas construido
that-is-outside-the-marked-site = eso queda fuera de la zona de obra

it-nests-deeper-than-the-limit = supera el límite de { $nesting_limit } niveles de anidamiento
must-be-a-number = { $field } debe ser un número
line-column = línea { $line }, columna { $col }: { $cause }

is-it-must-be-from-to = { $name } es { $value }; debe estar entre { $range } y { $range2 }
is-it-must-be-a-finite = { $name } es { $value }; debe ser un número finito mayor que cero
did-you-mean = ¿Querías decir `{ $nearest }`?
unknown-the-choices-are = no se reconoce `{ $name }` como { $kind }.{ $hint } Las opciones son: { $choices }
is-larger-than-the-limit-of = { $path } supera el límite de { $limit_bytes } MB

deficit = déficit

it-needs-a-name-and-a = necesita un nombre y una procedencia (pedigree) que diga de dónde salen sus valores
the-number-of-materials = el número de materiales
is-not-a-soil = `{ $name }` no es un suelo
has-no-strength-to-check-against = `{ $name }` no tiene una resistencia con la que comparar
material-2 = material

field-2 = campo
is-not-a-place-in-a = `{ $step }` no es una posición de una lista de { $items }
there-is-no-in = no hay `{ $step }` en { $value }
name-2 = nombre
cannot-be-set-to = `{ $path }` no puede valer { $number }
is-not-a-number = `{ $path }` no es un número

the-saved-section-cannot-be-read = no se puede leer la sección guardada `{ $section }`: { $cause }
it-comes-from-a-newer-version = procede de una versión más reciente de Loadpath
world-2 = mundo

cannot-read-the-folder = no se puede leer la carpeta { $folder }: { $error }
holds-more-than-files = { $folder } contiene más de { $most_entries } archivos
holds-no-save-and-no-exported = { $folder } no contiene ninguna partida ni mundo exportado

it-was-cut-short-or-changed = se ha truncado o modificado ({ $error })
it-holds-more-than-the-limit = supera el límite de { $archive_file_limit } archivos
holds-saves-unpack-it-first = { $path } contiene { $folders } partidas; descomprímelo primero
it-is-not-a-file = no es un archivo
it-is-larger-than-the-limit = supera el límite de { $limit_bytes } MB

is-not-a-save-it-has = { $value } no es una partida: no tiene level.dat
holds-other-files-and-is-not = { $value } contiene otros archivos y no es una partida, así que no se ha tocado; elige una carpeta nueva o vacía
is-open-in-another-loadpath-so = otro Loadpath está usando { $value }, así que no se ha tocado; ciérralo o guarda con otro nombre
has-level-format-and-this-version = { $path } tiene el formato de nivel { $found }, y esta versión de Loadpath lee hasta el { $format }; no se ha tocado
is-damaged = { $path } tiene daños: { $cause }

it-does-not-match-its-checksum = no coincide con su suma de verificación, así que se ha truncado o modificado
it-unpacks-to-more-than-the = al descomprimirse supera el límite de { $state_limit_bytes } MB
it-claims-to-unpack-to-bytes = dice ocupar { $size } bytes al descomprimirse, lo que es imposible con { $block } bytes

it-holds-no-record = no contiene ningún registro
it-has-no-format-number = no tiene número de formato
it-has-no-checksum = no tiene suma de verificación

there-is-a-save-there-already = ahí ya hay una partida

range = rango
a-level-needs-at-least-one = un Level necesita al menos un punto (segundos, metros), en orden de tiempo
all = todos
west = oeste
east = este
north = norte
south = sur
a-tsunami-comes-from-the-sea = un tsunami viene del mar, y en el borde { $from } no lo hay

worn-away = erosionado
laid-down = depositado
riprap-its-shear-threshold = escollera, su cortante, umbral
speed-of-a-piers-eddies = velocidad de los remolinos de una pila
bed-shear-threshold-c = cortante en el lecho τ, umbral τc
wear = desgaste
bed-load = carga de fondo
could-hold-up-by-van-rijn = capacidad en suspensión, según van Rijn
carries-sand-mud = transporta arena, lodo

the-grids-do-not-match-the = las mallas no coinciden: el lecho es de { $columns } por { $rows } y la profundidad, de { $depth_columns } por { $depth_rows }
negative = negativa
over-the-limit-of-m = superior al límite de { $deepest_m } m
the-depth-in-row-column-is = la profundidad en la fila { $row }, columna { $column } vale { $depth_m }, y es { $fault }
an-inflow-a-gauge-or-the = un caudal de entrada, un medidor o la rugosidad no cae en la malla del lecho
that-would-take-some-steps-of = harían falta unos { $steps } pasos de { $rows } celdas, más que el límite de { $step_limit } pasos o { $cell_step_limit } pasos-celda; revisa --seconds y el tamaño de celda

second = segundo
seconds = segundos
minute = minuto
minutes = minutos
hour-2 = hora
hours = horas
day = día
days = días
the-number-of-lines = el número de líneas
there-is-no-row-of-a = no hay ninguna fila con un tiempo en segundos y una tasa
time = tiempo
in-2 = in
inches = pulgadas
is-in-another-unit-give-flows = { $name } está en otra unidad; indica los caudales en m³/s y la lluvia en mm/h
line = la línea { $number } { $cause }
is-not-a-time-and-a = no es un tiempo y una tasa
has-a-negative-rate-or-a = tiene una tasa negativa o un tiempo mayor que 1e12 s
is-earlier-than-the-line-before = tiene un tiempo anterior al de la línea previa

hull-displaces = el casco desplaza
buoyancy = empuje de flotación
water-in-hull-room = agua en el casco, capacidad
lava-in-hull-room = lava en el casco, capacidad

water-depth-speed = profundidad del agua, velocidad
lava-depth = espesor de lava
lava-temperature-freezes-at = temperatura de la lava, solidifica a
viscosity-yield-strength = viscosidad, límite de fluencia
heat-loss = pérdida de calor
wave-speed = velocidad de las olas

fluids = fluidos
bilges = sentinas
erosion = erosión
waterworks = obras hidráulicas
the-fluids-grids-do-not-match = las mallas de los fluidos no coinciden con el terreno

the-lavas = { $field } de la lava
the-column = la columna
the-row = la fila
the-depth = la profundidad

the-volume-or-rate-for-that = el volumen o el caudal, para ese radio,
the-number-of-sources = el número de fuentes
the-level-given-the-ground-there = el nivel, dado el terreno de ese lugar,
there-is-no-spring-drain-or = no hay ningún manantial, sumidero ni cráter en { $at }

the-chill = el enfriamiento
the-speed = la velocidad

the-water-is-not-up-to = el agua no llega a su altura
the-lift-is-more-than-it = el desnivel supera su capacidad
its-inlet-is-dry = su toma está seca
its-paddles-do-not-reach-the = sus palas no llegan al agua
waiting-for-its-gauge = espera a su medidor
idle-because = no funciona porque
flow-drowned = caudal, sumergido
the-barrel-passes = el conducto deja pasar
the-mouth-passes = la boca deja pasar
flow-the-lesser = caudal, el menor
it-can-give = puede dar
power-from-its-wheel = potencia de su rueda
force-on-the-paddles = fuerza en las palas
speed-power-given = velocidad, potencia entregada
flow-with-c-the-group-speed = caudal, siendo c la velocidad de grupo

wave-maker = generador de olas
the-is-too-short-for-this = la obra ({ $name }) es demasiado corta para las celdas de { $cell_m } m de este mapa
the-level = el nivel
give-a-level-as-above-or = indica un nivel con `above` o `below`
no-level-is-both-above-and = ningún nivel queda a la vez por encima y por debajo de esos
the-number-of-waterworks = el número de obras hidráulicas
there-is-no-gate-pump-or = no hay ninguna compuerta, bomba ni otra obra hidráulica en { $at }

cable-2 = { $name }, cable

a-scenario-may-have-a-lesson = un escenario puede tener `lesson` o `challenge`, pero no ambos

work = obra
solution = solución
mistake = error
alternative = alternativa
the-time = el tiempo
it-needs-something-to-keep-or = necesita algo que mantener (`keep`) o alcanzar (`reach`), o un pueblo (`village`) que salvar

predicted-2 = predicción
measured-2 = medición
formula-2 = fórmula
not-finished = sin terminar
task-not-done = tarea no cumplida
passed = superada
no-agreement = no concuerda
lesson = lección

the-number-of-names-in-a = el número de nombres de una fórmula

two-knobs-are-called = hay dos controles llamados `{ $name }`
the-low-end-of = el extremo inferior de `{ $name }`
the-high-end-of = el extremo superior de `{ $name }`
the-knob = el control `{ $name }`
knob = control
taken-needs-a-task = `taken: { $taken }` necesita una `task`

challenge = desafío

a-structure-could-not-be-solved = una estructura no se pudo resolver, así que su resistencia quedó sin comprobar
its-materials-and-loads-were-not = sus materiales y cargas no eran los del desafío
at-s-2 = a los { $seconds } s
not-tested-cost = sin probar, costo { $cost }
failed-cost = falló{ $when } ({ $text }), costo { $cost }
void-cost = prueba nula ({ $foul }), costo { $cost }
over-budget-cost = presupuesto superado, costo { $cost }
of-stars-cost = { $stars } de 3 estrellas, costo { $cost }

only-a-build-has-a-shift = solo un Build tiene `shift`

piece = pieza

by-the-formula = Según la fórmula
note-the-settings-that-do-it = Anota los ajustes con los que lo consigues.
predict-2 = 1. Predice
experiment-2 = 2. Experimenta
compare-2 = 3. Compara
think = 4. Piensa
name-and-date = Nombre y fecha:
begin-again-and-change-only-this = Empieza de nuevo y cambia solo este ajuste. La fórmula es
answers = Respuestas:
the-formula-gives = La fórmula da { $predicted }.
one-answer = Una respuesta posible:
a-run-that-does-not-do = Un ensayo que no cumple la tarea puede no dar ninguna medición.
loadpath-is-educational-and-is-not = Loadpath es educativo y no está certificado para diseñar obras reales.

eruptions = erupciones

the-number-of-accelerations-g = el número de accelerations_g
recorded-quakes = sismos registrados
sweeps = barridos

upsets = perturbaciones
the-number-of-at-once = el número de { $kind } a la vez

quakes = sismos

is-not-an-acceleration = `{ $heading }` no es una aceleración
csv = csv
an-acceleration-of-g-is-more = una aceleración de { $peak } g supera la de cualquier sismo; si está en m/s² o cm/s², indícalo en el encabezado de la columna
the-number-of-samples = el número de muestras
line-names-npts-and-dt-but = la línea { $counts } menciona NPTS y DT, pero no da los dos valores
units = unidades
line-is-not-a-number = línea { $place }: `{ $word }` no es un número
it-says-that-it-has-samples = dice tener { $count } muestras, y tiene { $values }
there-is-no-row-of-a-2 = no hay ninguna fila con un tiempo y una aceleración, ni una línea PEER con NPTS y DT
line-is-not-a-time-and = línea { $place }: `{ $line }` no es un tiempo y una sola aceleración
line-the-time-does-not-come = línea { $place }: el tiempo { $at_s } no es posterior al que lo precede
the-step-of-its-times = su paso de tiempo

records = registros

the-limit = el límite

cannot-name-an-instrument-use-up = `{ $name }` no sirve como nombre de instrumento: usa hasta { $longest_name } letras, cifras y _, empezando por una letra
there-is-already-an-instrument-called = ya hay un instrumento llamado `{ $name }`
the-number-of-instruments = el número de instrumentos
the-result-is-read-from-so = el resultado se lee de `{ $name }`, así que se queda como está
is-not-a-stopwatch = `{ $name }` no es un cronómetro

instrument = instrumento
now = ahora
least = mínimo
greatest-2 = máximo
statistic = estadístico
kind = tipo

length-2 = longitud
rise = elevación
angle = ángulo
stopped-at = parado en
depth-2 = profundidad
level = nivel
current = corriente
force-2 = fuerza
shear-3 = cortante
moment-2 = momento
tensile-stress = tensión de tracción
fatigue-2 = fatiga
fatigue-life-used = vida a fatiga consumida
wet-area = área mojada
deepest = profundidad máxima
steepest = pendiente máxima
moisture = humedad
slope = pendiente
pore-pressure = presión de poros
sliding = deslizamiento
deepest-water = profundidad máxima del agua
highest-water = nivel máximo del agua
deepest-lava = espesor máximo de lava
buried-by = enterrado bajo
farthest-moved = desplazamiento máximo
fallen = caídas
parts-fallen = piezas caídas
burn = quemado
worst-burn = quemado máximo
fastest = velocidad máxima
weight-carried = peso soportado
figure = Dato

instruments-2 = instrumentos

terrain = terreno
supports = apoyos
yields = plastificaciones
energy = energía
the-end = el extremo
there-is-no-connection-spring-or = no hay ninguna conexión, resorte ni cuerpo suelto cerca de { $at }
the-number-of-cells-in-it = el número de celdas que abarca
simulated-section-of-the-record = sección simulada del registro
is-not-a-number-or-a = `{ $figure }` no es un número ni un valor lógico

line-2 = línea { $line }: { $kind }
the-language-has-more-than-the = el idioma `{ $wanted }` supera el límite de { $most_files } archivos
is-no-language-tag-such-as = `{ $tag }` no es un código de idioma, como it o pt-BR

a-cell-lies-outside-its-grid = una celda queda fuera de su malla

needed-more-substeps-than-the-ceiling =
    { $what }: hicieron falta más subpasos que el máximo para mantener su número de Courant { $exceedances ->
        [one] { $exceedances } vez
       *[other] { $exceedances } veces
    }, y se perdieron { $lost_s } s
depth-m-velocity-m-s = profundidad { $depth_m } m, velocidad { $east }; { $south } m/s

the-waters-grids-differ-in-size = las mallas del agua tienen tamaños distintos

the-frames-stiffness-is-singular-some = la rigidez del entramado es singular: alguna de sus partes no está sujeta

a-grid-does-not-hold-by = una malla no contiene { $columns } por { $rows } muestras

crust = corteza
mantle = manto
outer-core = núcleo externo
inner-core = núcleo interno

solid-2 = maciza
round-2 = redonda
tube-2 = tubo cuadrado
pipe-2 = tubo redondo

compression = compresión
combined-stress = tensión combinada
buckling = pandeo
bearing = hundimiento
undermining = socavación
yielding = plastificación
unseating = pérdida de apoyo

nothing-of-that-name = nada con ese nombre
level-dat-gives-as-but-the = level.dat da para { $name } el valor { $claimed }, pero el estado contiene { $held }
level-dat-lacks = en level.dat falta { $name }

its-state-is-not-one-that = su estado no es uno que Loadpath haya podido escribir
pupil-2 = estudiante
it-was-saved-earlier-by = antes la guardó «{ $name }»
the-previous-copy = la copia anterior: { $error }
another-version-made-this-save-so = esta partida se hizo con otra versión ({ $build }), así que una repetición no puede decir si es auténtica; audítala con esa versión
it-is-longer-than-the-s = dura más que los { $longest_replay_s } s que abarca una repetición, así que esta no puede decir si es auténtica
another-build-ran-it-until-s = otra compilación ({ $build }) la ejecutó hasta los { $from_s } s, así que la repetición empieza ahí
another-kind-of-processor-made-this = esta partida se hizo con otro tipo de procesador ({ $build }), que puede redondear de otro modo, así que una repetición no puede decir si es auténtica
it-agreed-at-s = coincidía a los { $tick } s
replaying-the-scenario-seed-and-edits = al repetir el escenario, la semilla y las ediciones, la primera diferencia aparece en el punto de control de { $seconds } s (tic { $tick })

what-will-read-at-the-end = ¿Qué valor de { $label } marcará «{ $name }» al final?
how-many-connections-will-break = ¿Cuántas conexiones se romperán?
my-lesson = Mi lección
so-much-of-this-world-has = este mundo ha cambiado tanto que su archivo ocuparía { $size_mb } MB, y el máximo es { $limit_mb } MB; hazlo con un mapa más pequeño

is-not-a-challenge-so-it = «{ $name }» no es un desafío, así que no tiene diseño
the-design-cannot-be-packed = no se puede empaquetar el diseño: { $cause }
the-length-of-the-code = la longitud del código
that-is-no-designs-code-one = eso no es el código de un diseño; los códigos empiezan por { $prefix }
the-code-is-cut-short-or = el código está incompleto o mal escrito; vuelve a copiarlo entero
the-design-in-the-code-cannot = no se puede leer el diseño del código
is-not-a-challenge = `{ $name }` no es un desafío
the-number-of-edits = el número de ediciones

undo-2 = deshacer
redo-2 = rehacer
there-is-nothing-to = no hay nada que { $verb }

shocks = sacudidas
storms-2 = tormentas
winds = vientos
waves-2 = olas
floods = crecidas
my-way = mi solución
my-level = Mi nivel
strengths = resistencias
flows = caudales
a-level-needs-something-to-save = un nivel necesita algo que salvar; elige «Añadir edificios» o «Añadir parcelas», haz clic en el terreno y marca su casilla

the-scenarios-edit-was-refused = se rechazó la edición del escenario { $refusal }
bodies-cells-or-particles-went-non =
    { $count ->
        [one] { $count } cuerpo, celda o partícula tomó un valor no finito y se aisló
       *[other] { $count } cuerpos, celdas o partículas tomaron valores no finitos y se aislaron
    }

the-list-is-empty = la lista está vacía
parameter = parámetro
is-not-a-number-it-holds = `{ $written }` no es un número; contiene { $names }
is-set-twice = `{ $written }` se define dos veces
holds-no-number-to-scale = `{ $written }` no contiene ningún número que escalar

a-perturb-changes-a-world-that = un `Perturb` cambia un mundo ya empezado, así que este paso necesita un `every`
the-mass-that-it-gives-a = la masa que le da a un sólido
the-load-that-it-gives-a = la carga que le da a una unión

scenario = escenario

a-scenario-needs-a-name = un escenario necesita un `name`
currents = corrientes
condition = estado
time-is-for-the-players-design = el tiempo 0 es para el diseño de quien juega, así que los `edits` del escenario deben venir después

the-cameras-at = el at de la cámara
the-distance-from-the-cameras-at = la distancia entre el at de la cámara y su look_at
has-things-at-fixed-places-so = `{ $name }` tiene objetos en lugares fijos, así que no se puede cambiar su tamaño

a-pupils-name-is-one-line = el nombre de un estudiante es una sola línea de hasta { $longest_pupil_name } caracteres

no-checkpoints-are-being-kept = no se están guardando puntos de control

this-world-has-no-bench = este mundo no tiene mesa de trabajo

with-each-input-at-its-median = con cada entrada en su mediana
seconds-is-a-world-must-run = seconds es { $seconds }; un mundo debe ejecutarse al menos un tic
resolution = resolución
a-hazard-map-needs-one-grid = un mapa de peligrosidad necesita una sola malla, así que `size` y `resolution` no pueden ser entradas
nothing-can-slide-at-x-z = nada puede deslizarse en x = { $x }, z = { $z }: es llano o es roca desnuda
this-model-needs-a-world = este modelo necesita un `world`
sample-with = muestra { $sample }, con { $vec }
sample-has-no-world = la muestra { $sample } no tiene mundo
sample = { $subject }, muestra { $sample }

has-no-lesson-or-challenge-section = `{ $name }` no tiene sección `lesson` ni `challenge`
survived-of-samples = resistió en { $survived } de { $samples } muestras
doing-nothing = no hacer nada
its-solution-does-not-earn-all = su solución no gana las tres estrellas
it-stores-no-mistake = no guarda ningún diseño erróneo
its-alternative-does-not-pass = su alternativa no lo supera
its-mistake-holds = su diseño erróneo resiste
its-mistake-is-over-budget-so = su diseño erróneo supera el presupuesto, así que nadie lo intentaría
its-solution-does-not-pass = su solución no lo supera
doing-nothing-passes = se supera sin hacer nada

cannot-start-a-thread = no se puede iniciar un hilo: { $error }
the-work-in-the-background-crashed = la tarea en segundo plano falló

rank-2 = puesto
stars-2 = estrellas
cost = costo
result-2 = resultado
notes = notas
its-level-is-not-a-known = su nivel es desconocido; añade el archivo del nivel
made-in-another-version-of-the = hecho en otra versión del nivel
not-ranked = sin clasificar: { $error }
the-same-design-as = el mismo diseño que { $name }

study-2 = estudio
there-is-no-file = no existe el archivo { $path }

has-no-value = `{ $path }` no tiene valor
is-a-list-name-one-item = `{ $path }` es una lista; indica un elemento, como en `{ $path2 }[0]`
there-is-no-part-with-the = no hay ninguna pieza con el identificador { $id }

there-is-no-file-or-save = no existe el archivo o la partida { $path }

bare-cannot-slide = una superficie desnuda de { $name } no puede deslizarse
friction-angle = ángulo de fricción (°)
cohesion-pa = cohesión (Pa)
density-kg-m = densidad (kg/m³)
will-the-at-slide = ¿Se deslizará el terreno ({ $name }) en { $x }; { $z }?
this-world-has-no-soil-to = este mundo no tiene suelo que pueda deslizarse
friction-angle-factor = factor del ángulo de fricción
cohesion-factor = factor de cohesión
density-factor = factor de densidad
where-may-the-ground-slide = ¿Dónde puede deslizarse el terreno?
there-is-no-connection-here-that = aquí no hay ninguna conexión que pueda romperse
strength-factor = factor de resistencia ({ $name })
stiffness-factor = factor de rigidez
load-factor = factor de carga
ground-bearing-factor = factor de capacidad portante
will-part-hold = ¿Resistirá la pieza { $part }?
will-everything-hold = ¿Resistirá todo?

the-brushs-height = la altura del pincel
the-brushs-share = la proporción del pincel
the-ground-cannot-be-replanted-in = en este desafío no se puede replantar el terreno
only-a-soil-can-be-painted = en un desafío solo se puede pintar un suelo
the-ground-cannot-be-reshaped-in = en este desafío no se puede modelar el terreno
the-brush-reaches-outside-the-marked = el pincel se sale de la zona de obra; hazlo más pequeño o mantenlo más adentro
the-number-of-dabs-along-it = el número de pinceladas del trazo
the-height = la altura
the-top-of-the-rock = el techo de la roca
cell-or-its-material-is-not = la celda ({ $column }, { $row }) o su material no está en este mundo
a-patch-is-only-for-undoing = un `Patch` solo sirve para deshacer; modela el terreno con `Sculpt`

dampness = humedad
the-count-of-cells = el número de celdas

the-picture-cannot-be-read = no se puede leer la imagen: { $cause }
the-number-of-pixels = el número de píxeles
its-pixels-are-save-it-as = sus píxeles son { $color }; guárdala como RGB de 8 bits
it-is-no-png-jpeg-or = no es PNG, JPEG ni TIFF
a-picture-of-by-has-not = una imagen de { $width } por { $height } no tiene la forma del mapa, de { $columns } por { $rows } celdas; expórtala con la misma extensión

line-3 = línea { $line }
esri-ascii-header-key = clave de encabezado ESRI ASCII
has-no-value-2 = { $key } no tiene valor
is-given-twice = { $key } aparece dos veces
the-header-has-no-this-is = el encabezado no tiene { $key }; esto no es una malla ESRI ASCII, un GeoTIFF, una lista XYZ, un PNG ni un archivo .hgt
is-it-must-be-a-whole = { $key } es { $value }; debe ser un número entero mayor que cero
the-cell-size = el tamaño de celda
there-are-more-values-than-the = hay más valores que los { $columns } por { $rows } que indica el encabezado
is-not-an-elevation-in-meters = { $word } no es una cota en metros; si señala falta de datos, indícalo como NODATA_value
the-file-ends-after-of-the = el archivo acaba tras { $found } de los { $rows } valores necesarios para { $columns } por { $rows2 }

if-they-are-not-give-height = si no es así, indica --height-unit
the-files-scale-of-and-offset = Se aplicaron la escala ({ $scale }) y el desfase ({ $offset }) del archivo.
taken-to-be-in-feet-as = { $height_note } se suponen en pies, como las celdas; { $remedy }.
taken-to-be-in-meters-though = { $height_note } se suponen en metros, aunque el archivo dice { $unit }; { $remedy }.
in-units-of-m-and-were = { $height_note } estaban en unidades de { $height_unit_m } m y se convirtieron a metros.
the-grid-is-sheared-resample-it = la malla está sesgada; remuestréala con el norte arriba
cells-are-in-degrees-at-latitude = Las celdas están en grados; a la latitud { $unit } miden { $along_m } m hacia el este por { $down_m } m hacia el norte.
cells-are-not-in-meters-on = Las celdas no están en metros sobre el terreno; allí miden { $along_m } por { $down_m } m.
the-grid-is-turned-by-a = La malla está girada { $value }°; el este de un mundo sigue la dirección de sus filas.
taken-to-be-in-units-of = { $height_note } se toman en unidades de { $unit_m } m, como se pidió.

cannot-encode-the-geotiff = no se puede codificar el GeoTIFF: { $error }

the-png-is-damaged-or-cut = el PNG está dañado o truncado: { $error }
the-elevation-of-black = la cota del negro
the-elevation-of-white = la cota del blanco
the-png-is-in-color-a = el PNG es en color; un mapa de alturas debe estar en escala de grises de 16 u 8 bits
a-png-holds-no-scale-so = Un PNG no contiene escala, así que las alturas son sus niveles de gris sin convertir.
the-png-has-only-gray-levels = El PNG solo tiene 256 niveles de gris, así que las pendientes saldrán escalonadas.
to-read-it-back-give-cell = Para volver a leerlo, indica --cell { $cell_m } --range { $low_m },{ $high_m }
cannot-encode-the-png = no se puede codificar el PNG: { $error }

a-grid-of-by-cannot-be = no se puede leer una malla de { $columns } por { $rows }; debe tener de 1 a { $cell_limit } celdas
its-prj-names-no-coordinate-system = Su .prj no indica ningún sistema de coordenadas legible, y se omite.
cells-are-taken-to-be-m = Se toman celdas de { $cell_m } m, como se pidió.
the-cell-size-in-meters = el tamaño de celda en metros
every-cell-is-marked-as-having = todas las celdas están marcadas como sin datos
cannot-write-esri-ascii-cannot-hold = no se puede escribir { $path }: ESRI ASCII no admite una malla girada; acaba el nombre en .tif

a-patch-is-four-whole-numbers = un recorte son cuatro números enteros, COLUMNA,FILA,COLUMNAS,FILAS, como 100,40,257,257
that-makes-by-samples-a-world = eso da { $columns } por { $rows } muestras; un mundo necesita de 2 a { $widest_world } por lado
the-width-of-the-ground-in = el ancho del terreno en metros
and-the-elevations-of-black-and = y las cotas del negro y del blanco (--range LOW,HIGH)
the-file-holds-no-scale-give = el archivo no contiene escala; indica el tamaño de celda (--cell METERS){ $range }
the-patch-does-not-lie-within = el recorte { $column },{ $row },{ $columns },{ $rows } no cabe en las { $all_columns } por { $all_rows } celdas del archivo
using-the-patch-of-the-files = Se usa el recorte { $column },{ $row },{ $columns },{ $rows } de las { $all_columns } por { $all_rows } celdas del archivo.
all-cells-of-the-patch-have = ninguna de las { $filled } celdas del recorte tiene datos
filled-cells-that-had-no-data =
    { $filled ->
        [one] Se rellenó { $filled } celda sin datos a partir de sus vecinas.
       *[other] Se rellenaron { $filled } celdas sin datos a partir de sus vecinas.
    }
resampled-to-by-square-cells-of = Se remuestreó a { $resampled } por { $rows } celdas cuadradas de { $north_m } m, para conservar las pendientes reales.

has-no-prj-since-the-coordinate = { $grid } no tiene .prj, porque el sistema de coordenadas no tiene una definición completa.
the-zip-archive-is-damaged = el archivo zip está dañado: { $cause }
the-zip-archive-holds-hgt-asc = el archivo zip contiene { $names } archivos .hgt, .asc, .xyz o .tif; debe contener exactamente uno
unpacks-to-more-than-the-limit = al descomprimirse, { $name } supera el límite de { $limit_bytes } MB

an-hgt-tile-has-or-bytes = una tesela .hgt tiene 2884802, 12970802 o 25934402 bytes, y esta tiene { $bytes }
an-hgt-tiles-name-gives-its = el nombre de una tesela .hgt da su latitud y, con ella, su tamaño de celda; ponle un nombre como N43E007.hgt

the-tiff-is-damaged-cut-short = el TIFF está dañado, truncado o es de un tipo que no se puede leer: { $cause }
the-tiff-is-a-color-picture = el TIFF es una imagen en color o tiene varias bandas; las cotas necesitan una sola banda de números
the-tiffs-bit-samples-cannot-be = no se pueden leer las muestras de { $bits } bits del TIFF; guárdalo en coma flotante de 32 bits
its-blocks-do-not-fit-its = sus bloques no encajan con su tamaño
it-ends-too-soon = acaba antes de tiempo
the-tiffs-compression-number-cannot-be = no se puede leer la compresión del TIFF, número { $other }; guárdalo con LZW, Deflate, ZSTD o LERC
a-block-holds-too-few-samples = a un bloque le faltan muestras
a-lerc-block-is-not-of = un bloque LERC no tiene el tamaño de su tesela

line-is-not-an-x-a = la línea { $number } no es una x, una y, y una altura
there-are-more-points-than-the = hay más puntos que el límite de { $cell_limit }
there-is-no-row-of-an = no hay ninguna fila con una x, una y, y una altura
the-points-do-not-lie-on = los puntos no forman una malla regular; interpólalos a una con un programa de SIG
line-the-point-has-two-heights = línea { $line }: el punto { $x }; { $y } tiene dos alturas

soil = suelo
resolution-is-it-must-be-one = la resolución es { $samples }; debe ser una de estas: { $resolutions }
sandstone = arenisca

the-drains-length = la longitud del dren
the-number-of-land-drains = el número de drenes
there-is-no-land-drain-at = no hay ningún dren en { $value }

water-table-below-the-ground = nivel freático, bajo la superficie
can-take-in = puede absorber

cell-2 = Celda { $cell }, { $cell2 }: { $name }
elevation-soil-depth = cota, espesor del suelo
slip-circle = círculo de deslizamiento
what-moves-it = qué lo mueve
the-circle-since-the-soil-is = el círculo, porque el suelo es profundo
f-bearing-capacity-pressure = F = capacidad portante / presión
f-c-u-tan-in-kpa = F = (c + (σ − u) tan φ) / τ, en kPa
too-steep-for-the-model = demasiado empinado para el modelo
slope-2 = pendiente β
quakes-coefficient-k = coeficiente sísmico k
vertical-stress-z = tensión vertical γz

cell-is-not-in-this-world = la celda { $cell } no está en este mundo
is-off-the-map-which-reaches = ({ $at }; { $at2 }) queda fuera del mapa, que llega a ±{ $half } m al este y ±{ $half2 } m al sur

groundwater = agua subterránea
surcharge = sobrecarga
bearings = apoyos
slides = deslizamientos
walls-2 = muros
afloat = a flote
planet = planeta
the-terrains-grids-and-materials-do = las mallas y los materiales del terreno no concuerdan

the-size-of-a-stone = el tamaño de una piedra

cell-s-of-soil-are-too =
    { $cells ->
        [one] { $cells } celda de suelo es demasiado empinada
       *[other] { $cells } celdas de suelo son demasiado empinadas
    } para el modelo de talud infinito

captured-ground = terreno capturado
a-side-of-the-captured-ground = un lado del terreno capturado
the-captured-cell-m = el cell_m capturado
a-captured-height = una altura capturada

sliding-soil = suelo en deslizamiento

overlapping-start = inicio solapado
tubes-start-inside-each-other-and = los tubos empiezan unos dentro de otros, y el solucionador tiene que separarlos a la fuerza
soft-contacts = contactos blandos
tubes-sink-into-each-other-and = los tubos se hunden unos en otros y en el fondo
margin = margen
tubes-float-on-a-gap-touching = los tubos flotan sobre una holgura, sin tocar nada
cylinders = cilindros
sharp-rims-make-contact-points-jump = los bordes afilados hacen saltar los puntos de contacto de un tic a otro
heavy-damping = amortiguamiento fuerte
tubes-fall-as-if-through-syrup = los tubos caen como en jarabe, lo que oculta el movimiento sin detenerlo
no-rolling-friction = sin fricción de rodadura
nothing-stops-a-tube-that-rolls = nada detiene un tubo que rueda o gira
a-bench-needs-sleeping-and-contact = una mesa de trabajo necesita sleeping y contact_recycling desactivados: ambos fingirían un montón en reposo
the-ground-at-the-origin-is = el terreno en el origen tiene { $ground_m } m de altura y enterraría la mesa de trabajo; usa terreno `Flat`

this-world-has-no-bench-drop = este mundo no tiene mesa de trabajo; `Drop` monta una
the-player-does-not-have-the = el jugador no tiene la pinza; `Driver(Player)` la toma

the-inclines-angle = el ángulo del plano inclinado

ejected-and-out-of-the-task-2 = expulsado y fuera de la tarea
sorted = clasificado
outside-the-center-basket = fuera de la cesta central
in-the-center-basket = en la cesta central
tube-3 = Tubo ({ $side })
length-diameter = longitud, diámetro
mass-friction = masa, fricción
over-2 = supera
within = no supera
greatest-last-second = máximo de { $name }, último segundo
the-ground = el terreno
the-basket = la cesta
a-finger = un dedo
tube-4 = tubo { $other }
solid-3 = sólido { $other }
n-against = N contra { $against }
rolling = rodadura
against-2 = { $name } contra { $against }

standard = estándar
original = original
small = pequeña
wide = ancha
the-baskets-length = la longitud de la cesta
the-baskets-width = el ancho de la cesta

the-gripper-already-has-moves-waiting = la pinza ya tiene { $most_orders } movimientos en espera

the-benchs-teaching-mistake-is-on = el error didáctico `{ $name }` de la mesa de trabajo está activado: { $effect }

speed-2 = velocidad
spin = giro
drift = deriva
penetration = penetración
outside-the-basket = fuera de la cesta
not-finite = valor no finito

input = entrada
this-model-needs-an-input-one = este modelo necesita una entrada `{ $name }`; si se conoce, puede ser `Fixed(...)`
cohesion = cohesión
saturation = saturación
submerged = sumergido
width-2 = ancho
axial = axial
youngs = módulo de Young
amplitude-2 = amplitud
mean = media
cycles = ciclos

outputs = Salidas
outputs-failure-is = Salidas: hay fallo { $failure }
what-matters-most = Qué influye más
rank-correlation-with-the-output-2 = correlación de rangos con la salida
convergence-with-confidence = Convergencia, con un 95 % de confianza
samples-of-seed = { $samples } muestras (modelo: { $model }), semilla { $seed }.
educational-not-certified-3 = Educativo, sin certificar.

it-must-be-between-two-different = debe ser entre dos entradas distintas, y no se puede repetir ningún par
the-correlations-contradict-one-another-pairs = las correlaciones se contradicen entre sí; los pares que no se indican cuentan como 0

mode = moda
fixed = fija
uniform = uniforme
normal = normal
truncated-normal = normal truncada
lognormal = lognormal
triangular = triangular
is-it-must-be-a-number = { $name } es { $value }; debe ser un número dentro de ±{ $largest_parameter }
the-deviation-std-dev = la desviación std_dev
the-range-is-inverted-or-empty = el intervalo está invertido o vacío: min es { $min } y debe ser menor que max, { $max }
mode-is-it-must-lie-from = la moda es { $mode }; debe estar entre min y max, de { $min } a { $max }
min-to-max-to-is-more = el intervalo entre min y max, de { $min } a { $max }, está a más de { $farthest_tail } desviaciones de la media

failure-probability = probabilidad de fallo (%)
no-sample-failed-the-chance-may = Ninguna muestra falló; aun así, la probabilidad puede llegar al { $high } (95 % de confianza)
fail-to-with-confidence = Falla el { $chance }; entre { $low } y { $high } con un 95 % de confianza
the-mean-is = La media es { $mean }
no-sample-gave-a-finite-output = Ninguna muestra dio una salida finita

at-the-end = { $cause }, al final
at-3 = { $cause }, en `{ $rest }`
it-cannot-be-read = no se puede leer
a-bracket-is-never-closed = hay un paréntesis sin cerrar
this-bracket-was-never-opened = este paréntesis no se abrió
there-is-a-comma-too-many = sobra una coma; aquí los decimales se escriben con punto
a-power-of-a-power-needs = una potencia de una potencia necesita paréntesis
one-of-is-missing = falta uno de estos signos: + - * / ^
needs-two-values = `{ $word }` necesita dos valores
a-number-an-input-or-a = falta un número, una entrada o un paréntesis
function = función

this-is-no-number-a-product = esto no es un número; un producto necesita su `*`, en `{ $word }`

studies = estudios

the-ranges-are-your-assumptions-not = Los intervalos son supuestos tuyos, no mediciones, y los resultados no son mejores que ellos.
and-3 = { $between } y { $between2 }: { $rank }
sample-2 = muestra
output = salida
failed-2 = falló
status = estado
were-refused-and-gave-no-output = se rechazaron y no dieron salida. La primera: { $cause }
gave-no-finite-output-and-are = no dieron una salida finita y se excluyen de las estadísticas
were-not-time-accurate-and-are = no fueron fieles en el tiempo y se mantienen en las estadísticas
of-runs-2 = Algunas ejecuciones ({ $count } de { $runs }) { $flaw }.

the-study-was-cancelled = se canceló el estudio
a-samples-world-crashed = el mundo de una muestra se interrumpió por un error

below = por debajo de
above = por encima de
least-factor-of-safety = factor de seguridad mínimo
fatigue-damage = daño por fatiga
least-2 = mínimo de { $path }
greatest-3 = máximo de { $path }
failing-area-m = área que falla (m²)
a-formula = una fórmula
an-infinite-slope = un talud infinito
a-section-of = una sección de { $material }
fatigue-of = fatiga de { $material }
run-for-s = «{ $world }», durante { $seconds } s
the-ground-of-at-x-m = el terreno de «{ $world }» en x = { $x } m, z = { $z } m
the-ground-of = el terreno de «{ $world }»
the-ground-of-over-s = el terreno de «{ $world }» durante { $seconds } s
a-study-needs-a-name = un estudio necesita un `name`
the-number-of-inputs = el número de entradas
samples-times-inputs = el producto de muestras por entradas
the-number-of-samples-of-a = el número de muestras de un mundo, incluidas las de Sobol
each-input-needs-a-name-of = cada entrada necesita un nombre propio
sets-and-scales-name-a-worlds = `sets` y `scales` se refieren a números de un mundo, y este modelo no tiene mundo
scales = escala
sets = fija
the-limit-in-failure-must-be = el límite de `failure` debe ser un número finito
sobol-indices-need-independent-inputs-and = los índices de Sobol necesitan entradas independientes, y estas están correlacionadas
drop-sobol-or-the-correlations = { $cause }; quita `sobol` o las `correlations`
in-the-formula = en la fórmula
this-model-needs-a-world-2 = este modelo necesita un mundo

reached-by-lava = llegada de la lava
burnt = incendio
buried = sepultamiento
undermined = socavación
swept-by-the-current = arrastre por la corriente
flooded = inundación
collapsed = derrumbe
fell = caída
overturned = vuelco
sunk = naufragio
adrift = a la deriva
m-of-lava = { $value } m de lava
charred = { $value } % carbonizado
m-of-earth = { $value } m de tierra
m-of-ground-gone = { $value } m de terreno perdido
depth-times-speed-m-s = profundidad por velocidad de { $value } m²/s
m-of-water = { $value } m de agua
of-it-down = { $value } % derrumbado
dropping-at-m-s = descenso a { $value } m/s
tilted-by = inclinación de { $value }°
m-under = { $value } m bajo el agua
its-mooring-gone = amarre perdido
with-at-the-worst = con { $cause } en el peor momento
at-s-3 = { $cause } a los { $tick } s
arrived-at-s = { $name }: llegó a los { $tick } s
did-not-arrive = { $name }: no llegó
is-to-arrive = { $name }: debe llegar
saved-2 = { $name }: a salvo
is-to-be-saved = { $name }: por salvar
past = { $cause } a partir de { $limit }

the-number-of-places = el número de lugares
there-is-already-a-place-called = ya hay un lugar llamado `{ $name }`
nothing-is-built-in-that-rectangle = no hay nada construido en ese rectángulo
place-2 = lugar

village = pueblo
the-village-does-not-fit-the = el pueblo no cabe en el mapa

house-2 = casa
cabin-2 = cabaña
school-2 = escuela
mill-2 = molino
lighthouse-2 = faro
boat-2 = barco
trees-2 = árboles
road-2 = calzada
vehicle-2 = vehículo
structure = estructura
the-length-of-its-name = la longitud de su nombre
the-number-of-points-in = el número de puntos de `{ $list }`
through = a través de
route = ruta
a-boat-needs-m-of-water = un barco necesita { $afloat_m } m de agua

wind-2 = viento
