# Model-translated from the English.

bedrock = roca madre
clay = arcilla

bridge-and-cart = Puente y carro
a-timber-deck-that-carries-a = Un tablero de madera que aguanta un carro ligero. Detrás viene el pesado.
light-cart = carro ligero
heavy-cart = carro pesado

busy = Ajetreo
everything-at-once-rain-a-river = Todo a la vez: lluvia, un río, lava, un deslizamiento, un asedio y un mar lleno de mercancías.

clay-bank = Talud de arcilla
a-lake-holds-up-a-deep = Un lago sostiene un grueso talud de arcilla saturada, y luego se vacía. Traza un Corte talud abajo para ver su círculo.

dam-burst = Rotura de presa
a-thin-brick-dam-a-rising = Una presa delgada de ladrillo, un embalse que sube y un almacén de madera aguas abajo.

earth-dam = Presa de tierra
a-river-fills-the-lake-behind = Un río llena el lago tras una presa de tierra sin aliviadero. Una escollera, o un canal que la rodee, podría salvarla.

flat = Llano
a-level-meadow-with-nothing-on = Un prado llano sin nada encima.

island = Isla
hills-a-lake-and-a-stream = Colinas, un lago y un arroyo, una playa y un portal que pide a gritos que lo derriben.

slide-into-a-lake = Deslizamiento sobre un lago
a-wooded-slope-above-still-water = Una ladera boscosa sobre aguas tranquilas pierde sus raíces y se viene abajo.

a-gate-feeds-the-race-and = Una compuerta alimenta el canal, y la rueda bombea agua a un depósito. Cierra la compuerta con Accionar y el estanque rebosará.

rain-on-a-hillside = Lluvia en una ladera
a-bare-hillside-that-stands-while = Una ladera desnuda que aguanta mientras está seca. Luego llueve durante días.
crate = caja

resonance = Resonancia
the-ground-shakes-gently-and-ever = El terreno tiembla con suavidad, cada vez más deprisa. Cada torre responde a su turno, salvo la que tiene amortiguador.

stream-table = Río en miniatura
a-spring-on-a-slope-of = Un manantial en una pendiente de arena. Mira cómo abre un cauce y forma un delta, y luego represa el agua con más arena.

suspension-bridge = Puente colgante
a-deck-far-too-thin-for = Un tablero demasiado delgado para su vano cuelga de dos cables. Mira cómo la hondonada viaja con el carro.
cart-2 = carro

watch-a-pile-of-tubes-settle = Mira cómo se asienta un montón de tubos y cómo lo clasifica un brazo. Luego toma la pinza y reta al brazo.
plastic = plástico

undermining-2 = Socavación
a-tower-on-sand-and-a = Una torre sobre arena y un hoyo cavado demasiado cerca.

river-valley = Valle fluvial
a-river-through-a-gorge-bridge = Un río por un desfiladero. Hazle un puente, una presa, o échale encima una ladera.

volcano = Volcán
lava-spills-from-the-crater-and = La lava rebosa del cráter y avanza despacio hacia una choza y el mar.

wave-tank = Tanque de oleaje
swell-runs-through-a-gap-in = El oleaje pasa por la abertura de un rompeolas y se extiende detrás. Lanza una piedra y mira sus anillos.

will-the-bank-stand = ¿Aguantará el talud?
one-formula-dry-sand-on-a = Una sola fórmula: arena seca en una pendiente de unos 30°.

a-bridge-under-a-cart = Un puente bajo un carro
one-cart-of-uncertain-mass-crosses = Un carro de masa incierta cruza sobre madera de resistencia incierta.
cart-mass-kg = masa del carro (kg)
cart-speed-m-s = velocidad del carro (m/s)
timber-strength-factor = factor de resistencia de la madera
timber-density-kg-m = densidad de la madera (kg/m³)

a-dam-in-a-flood = Una presa en una crecida
a-flood-of-uncertain-size-runs = Una crecida de tamaño incierto entra en el embalse de una presa de ladrillo.
inflow-m-s = caudal de entrada (m³/s)
first-level-m = nivel inicial (m)
brick-strength-factor = factor de resistencia del ladrillo
thickness-m = espesor (m)

a-shaken-steel-bracket = Una ménsula de acero que vibra
the-fatigue-check-a-little-more = La comprobación a fatiga. Un poco más de tensión quita mucha vida útil.

where-may-the-island-slide = ¿Dónde puede deslizarse la isla?
a-hazard-map-each-cells-chance = Un mapa de peligrosidad: la probabilidad de deslizamiento de cada celda, con el terreno entre seco y saturado.

a-hillside-in-rain = Una ladera bajo la lluvia
will-thirty-hours-of-rain-bring = ¿Derrumbarán la ladera treinta horas de lluvia? Un mundo por cada muestra.
rain-mm-h = lluvia (mm/h)
soil-depth-m = espesor del suelo (m)

ishigamis-function = La función de Ishigami
correlations-miss-two-of-its-three = Las correlaciones pasan por alto dos de sus tres entradas. Los índices de Sobol las detectan.

a-timber-joist = Una vigueta de madera
the-section-check-with-uncertain-timber = La comprobación de la sección, con incertidumbre en la madera, el aserrado y la carga.

the-tube-pile = El montón de tubos
how-long-does-a-pile-take = ¿Cuánto tarda en pararse un montón si no se conoce su fricción?
rolling-friction-m = fricción de rodadura (m)
sliding-friction = fricción de deslizamiento
layout = disposición

a-damp-slope = Un talud húmedo
the-infinite-slope-check-where-soil = La comprobación de talud infinito, donde un suelo con más cohesión suele tener menos fricción.
