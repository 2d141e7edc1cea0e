---@meta tumble
-- The modules. Those written in C are described in this folder, and those in Lua describe themselves.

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
