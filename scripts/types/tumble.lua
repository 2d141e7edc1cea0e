---@meta tumble
-- The modules. Those written in C are described in this folder, and those in Lua describe themselves.

---Something wrong with a level.
---@class tumble.Problem
---@field severity "error"|"warning"|"note"
---@field message string
---@field text string All of it, as `tumble check` prints it.
---@field file string
---@field line? integer
---@field column? integer
---@field path? string As in `composites[0].bodies[2].radius`.
---@field excerpt? string The offending line.
---@field chain string[] How the file came to be read, innermost first.
---@field mod? string The mod that the file is in.

---@class tumble.ValidateOptions
---@field strict? boolean Warnings are errors.

---@class tumble.Level
---@field load fun(path: string): tumble.Composite Reads a level or a Tiled map, with its prefabs and mods.
---@field parse fun(text: string, name?: string): tumble.Composite
---@field build fun(level: table): tumble.Composite
---@field validate fun(level: string|table, options?: tumble.ValidateOptions): tumble.Problem[], boolean The problems of a path, a text or a table, and whether it loads.
---@field serialize fun(composite: tumble.Composite): string JSON that loads to the same state.
---@field save fun(composite: tumble.Composite, path: string) Writes that JSON. The old file stays whole if this fails.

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
---@field Events tumble.Events
---@field Level tumble.Level
---@field MouseConstraint tumble.MouseConstraintModule
---@field Query tumble.Query
---@field Sleeping tumble.Sleeping
---@field Vector tumble.VectorModule
---@field Vertices tumble.Vertices
---@field json tumble.Json
tumble = {}

return tumble
