---@meta
-- Engines and queries.

---The default, 0, 1 and 0.001, is 1000 px/s² downwards.
---@class tumble.Gravity
---@field x? number
---@field y? number
---@field scale? number

---In milliseconds. Only the first two can be set.
---@class tumble.Timing
---@field timeScale? number Default 1.
---@field timestamp? number The time simulated so far.
---@field lastDelta? number The time that the last update simulated.
---@field lastElapsed? number The time that the last step took, which the rest divide by phase.
---@field broad? number
---@field narrow? number
---@field solve? number
---@field move? number
---@field touch? number
---@field sleep? number

---@class tumble.EngineOptions
---@field gravity? tumble.Gravity
---@field enableSleeping? boolean Default true.
---@field background? string A CSS colour.
---@field substeps? integer More make contacts and joints stiffer. Default 4.
---@field threads? integer Results do not depend on it. Default: the processors, up to 8.
---@field bounds? tumble.Region A body that leaves gets `outOfBounds`, and sleeps.
---@field timing? tumble.Timing
---@field positionIterations? any Matter.js's; unused.
---@field velocityIterations? any Matter.js's; unused.
---@field constraintIterations? any Matter.js's; unused.

---An engine's whole state at one moment.
---@class tumble.Snapshot

---@class tumble.Pose: tumble.Vector
---@field angle number

---Steps a world. Its options are fields, which write through: `engine.gravity.y = 0`.
---@class tumble.Engine: tumble.EngineMethods
---@field type "engine"
---@field world tumble.Composite
---@field gravity tumble.Gravity
---@field enableSleeping boolean
---@field background string?
---@field substeps integer
---@field threads integer
---@field bounds tumble.Bounds
---@field timing tumble.Timing
---@field [any] any A script's own fields.

---@class tumble.EngineMethods: tumble.Emitter
---@field update fun(self: tumble.Engine, ms?: number): tumble.Engine Advances one step, or that many milliseconds.
---@field clear fun(self: tumble.Engine) Empties its world.
---@field hash fun(self: tumble.Engine): string Differs if any body's pose, velocity or sleep does.
---@field snapshot fun(self: tumble.Engine): tumble.Snapshot
---@field restore fun(self: tumble.Engine, snapshot: tumble.Snapshot) Bit for bit, with no events. Your fields and handlers stay as they are.
---@field predict fun(self: tumble.Engine, body: tumble.Body, steps: integer): tumble.Pose[] Where the body would be after each step. It leaves no trace.
---@field on fun(self: tumble.Engine, names: string, handler: fun(event: any)): function Adds a handler, and returns it. Spaces separate the names.
---@field on fun(self: tumble.Engine, name: tumble.CollisionName, handler: fun(event: tumble.PairsEvent)): function Once a step, with all the pairs.
---@field on fun(self: tumble.Engine, name: tumble.BodyEventName, handler: fun(event: tumble.BodyEvent)): function For each body in its world.
---@field on fun(self: tumble.Engine, name: "break", handler: fun(event: tumble.BreakEvent)): function For each constraint in its world.
---@field on fun(self: tumble.Engine, name: "beforeUpdate"|"afterUpdate", handler: fun(event: tumble.UpdateEvent)): function Around each call of `update`.

---@class tumble.EngineModule: tumble.EngineMethods
---@field create fun(options?: tumble.EngineOptions): tumble.Engine

---Finds what a body with this filter would collide with.
---@class tumble.QueryFilter: tumble.Filter
---@field sensors? boolean Default true.
---@field ignore? tumble.Body

---@alias tumble.Scope tumble.Composite|tumble.Body[]
---@alias tumble.Sieve tumble.QueryFilter|tumble.Filter|fun(body: tumble.Body): boolean

---@class tumble.Found
---@field body tumble.Body
---@field part tumble.Body
---@field point tumble.Vector
---@field normal tumble.Vector

---@class tumble.Overlap: tumble.Found
---@field depth number

---@class tumble.QueryHit: tumble.Found
---@field fraction number How far along the way, from 0 to 1.

---Each gives a list, with a body at most once.
---@class tumble.Query
---@field point fun(scope: tumble.Scope, point: tumble.Point, filter?: tumble.Sieve): tumble.Body[]
---@field region fun(scope: tumble.Scope, bounds: tumble.Region, filter?: tumble.Sieve): tumble.Body[]
---@field collides fun(body: tumble.Body, scope: tumble.Scope, filter?: tumble.Sieve): tumble.Overlap[]
---@field ray fun(scope: tumble.Scope, from: tumble.Point, to: tumble.Point, filter?: tumble.Sieve): tumble.QueryHit[] Nearest first, and not what it starts inside.
---@field shapeCast fun(scope: tumble.Scope, body: tumble.Body, from: tumble.Point, to: tumble.Point, filter?: tumble.Sieve): tumble.QueryHit[] The same, for the body's shape.
