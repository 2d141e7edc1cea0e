---@meta
-- What bodies, constraints and composites share.

---@class tumble.Vector
---@field x number
---@field y number

---A vector as an argument: `{x = 1, y = 2}` or `{1, 2}`.
---@alias tumble.Point tumble.Vector|number[]

---A box along the axes.
---@class tumble.Bounds
---@field min tumble.Vector
---@field max tumble.Vector

---A box as an argument.
---@class tumble.Region
---@field min tumble.Point
---@field max tumble.Point

---@alias tumble.ObjectType "body"|"constraint"|"composite"

---@class tumble.Names
---@field id? string|number For `get`. 7 and "7" are the same. Default: the next number.
---@field label? string For `find`.
---@field tags? string[] For `find`.
---@field data? any The game's own values.

---A body, a constraint or a composite.
---@class tumble.Object
---@field type tumble.ObjectType Read-only.
---@field id string|number For `get`. 7 and "7" are the same.
---@field label string For `find`.
---@field tags string[] For `find`.
---@field data any The game's own values, which a level can supply. An empty table if there are none.
---@field [any] any A script's own fields.

---@class tumble.Drawn
---@field visible? boolean
---@field opacity? number From 0 to 1.
---@field layer? integer Higher layers are drawn later.
---@field strokeStyle? string A CSS colour.
---@field lineWidth? number
