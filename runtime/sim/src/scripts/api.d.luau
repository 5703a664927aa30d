--- What `space` has met.
export type Found = {
	--- In metres.
	distance: number,
	position: vector,
	normal: vector,
	--- Of a body or a prop.
	id: number?,
	body: InfoBody?,
	prop: InfoProp?,
	block: string?,
	scenery: string?,
	mover: string?,
}

export type SpaceOptions = {
	--- The collision group that asks; `weapon` if left out.
	group: string?,
	--- A body to pass through.
	past: Id?,
	--- Of the ball that a ray rolls, in metres.
	radius: number?,
}

--- A body, a prop or a pickup.
export type Thing = InfoBody | InfoProp | InfoPickup

--- A row stands for its id.
export type Id = number | Thing | InfoPlayer

export type Event = EventDetails & {
	--- The id of the player who caused it, or whom it happened to.
	player: number?,
	--- The button, for `pressed` and `released`.
	input: string?,
	--- The widget's row, for `clicked` and `slid`.
	row: any,
}

--- Change `damage`, `damage_type`, `force`, `modifier` or `cancelled` to alter it.
export type Hit = Event & { damage: number, force: number, modifier: string?, cancelled: boolean }

--- Declares a handler. A filter names cells that the event must have.
declare on: ((name: "before_hit", handler: (hit: Hit) -> ()) -> ())
	& ((name: "before_hit", filter: Filter, handler: (hit: Hit) -> ()) -> ())
	& ((name: EventName, handler: (event: Event) -> ()) -> ())
	& ((name: EventName, filter: Filter, handler: (event: Event) -> ()) -> ())

declare rows: {
	--- The row whose key has these parts.
	find: <K, R>(table: { [K]: R }, ...any) -> R?,
	--- The rows that have these cells, in key order.
	where: <K, R>(table: { [K]: R }, cells: { [string]: any }?) -> { R },
	--- Adds a row. It is an error if one has its key.
	insert: <K, R>(table: { [K]: R }, cells: { [string]: any }) -> R,
	--- Adds a row, or changes the one that has its key.
	put: <K, R>(table: { [K]: R }, cells: { [string]: any }) -> R,
	remove: (row: any) -> (),
}

declare world: {
	tick: () -> number,
	--- In seconds of game time.
	time: () -> number,
	--- The body of the player with this number, or of player 1.
	body: (number: number?) -> InfoBody,
	thing: (id: Id?) -> Thing?,
	variable: (key: string) -> number,
	carried: (body: Id?, item: string) -> number,
	--- What a spawn has made that is still there, but for the dead.
	spawned: (spawn: string) -> { Thing },
	inside: (trigger: string) -> { Thing },
	--- Raises a `timer` event with this name later.
	after: (seconds: number, name: string, subject: Id?) -> (),
	cancel: (name: string, subject: Id?) -> (),
}

declare space: {
	--- The first thing along a line.
	ray: (from: vector, direction: vector, length: number, options: SpaceOptions?) -> Found?,
	--- All that is within reach of a place, the nearest first.
	near: (at: vector, reach: number, options: SpaceOptions?) -> { Found },
	--- Where a body's eye is, and which way it looks.
	eye: (body: Id?) -> (vector, vector),
	--- The pull at a place, in metres per second squared.
	gravity: (at: vector) -> vector,
}
