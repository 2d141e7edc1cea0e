---@meta tumble
-- The modules that are written in C. Those written in Lua describe themselves.

---@class tumble.Bodies
---@field rectangle fun(x: number, y: number, width: number, height: number, options?: tumble.BodyOptions): tumble.Body
---@field circle fun(x: number, y: number, radius: number, options?: tumble.BodyOptions): tumble.Body
---@field polygon fun(x: number, y: number, sides: integer, radius: number, options?: tumble.BodyOptions): tumble.Body
---@field trapezoid fun(x: number, y: number, width: number, height: number, slope: number, options?: tumble.BodyOptions): tumble.Body
---@field capsule fun(x: number, y: number, length: number, radius: number, options?: tumble.BodyOptions): tumble.Body
---@field fromVertices fun(x: number, y: number, outlines: tumble.Point[]|tumble.Point[][], options?: tumble.BodyOptions): tumble.Body
---@field terrain fun(x: number, y: number, points: tumble.Point[], options?: tumble.BodyOptions): tumble.Body
---@field marker fun(x: number, y: number, points?: tumble.Point[]|tumble.BodyOptions, options?: tumble.BodyOptions): tumble.Body

---@class tumble.BodyModule: tumble.Body
---@field create fun(options?: tumble.BodyOptions): tumble.Body
---@field nextGroup fun(isNonColliding?: boolean): integer
---@field nextCategory fun(): integer

---@class tumble.ConstraintModule: tumble.Constraint
---@field create fun(options: tumble.ConstraintOptions): tumble.Constraint

---@class tumble.CompositeModule: tumble.Composite
---@field create fun(options?: tumble.CompositeOptions): tumble.Composite

---@class tumble.EngineModule: tumble.Engine
---@field create fun(options?: tumble.EngineOptions): tumble.Engine

---@class tumble.QueryFilter: tumble.Filter
---@field sensors? boolean
---@field ignore? tumble.Body

---@alias tumble.Scope tumble.Composite|tumble.Body[]
---@alias tumble.Sieve tumble.QueryFilter|tumble.Filter|fun(body: tumble.Body): boolean

---@class tumble.QueryHit
---@field body tumble.Body
---@field part tumble.Body
---@field point tumble.Vector
---@field normal tumble.Vector
---@field fraction number From `ray` and `shapeCast`.
---@field depth number From `collides`.

---@class tumble.Query
---@field point fun(scope: tumble.Scope, point: tumble.Point, filter?: tumble.Sieve): tumble.Body[]
---@field region fun(scope: tumble.Scope, bounds: tumble.Bounds, filter?: tumble.Sieve): tumble.Body[]
---@field collides fun(body: tumble.Body, scope: tumble.Scope, filter?: tumble.Sieve): tumble.QueryHit[]
---@field ray fun(scope: tumble.Scope, from: tumble.Point, to: tumble.Point, filter?: tumble.Sieve): tumble.QueryHit[]
---@field shapeCast fun(scope: tumble.Scope, body: tumble.Body, from: tumble.Point, to: tumble.Point, filter?: tumble.Sieve): tumble.QueryHit[]

---@class tumble.Level
---@field load fun(path: string): tumble.Composite
---@field parse fun(text: string, name?: string): tumble.Composite
---@field build fun(level: table): tumble.Composite

---@class tumble.Json
---@field encode fun(value: any): string
---@field decode fun(text: string): any
---@field null lightuserdata

---@class tumble
---@field version string
---@field Bodies tumble.Bodies
---@field Body tumble.BodyModule
---@field Bounds tumble.BoundsModule
---@field Common tumble.Common
---@field Composite tumble.CompositeModule
---@field Composites tumble.Composites
---@field Constraint tumble.ConstraintModule
---@field Engine tumble.EngineModule
---@field Events tumble.Emitter
---@field Level tumble.Level
---@field MouseConstraint tumble.MouseConstraintModule
---@field Query tumble.Query
---@field Sleeping { set: fun(body: tumble.Body, isSleeping: boolean) }
---@field Vector tumble.VectorModule
---@field Vertices tumble.Vertices
---@field json tumble.Json
tumble = {}

return tumble
