---@meta
-- Events, and what their handlers get. Each class lists its own in the signatures of its `on`.

---@alias tumble.Source tumble.Object|tumble.Engine|table

---Handlers on any object, or on a plain table.
---@class tumble.Events
---@field on fun(source: tumble.Source, names: string, handler: fun(event: any)): function Adds a handler, and returns it. Spaces separate the names.
---@field off fun(source: tumble.Source, names?: string|function, handler?: function) Removes one handler, those of some names, or all.
---@field trigger fun(source: tumble.Source, names: string, event?: table) Calls the handlers now, with a copy of `event`.

---What every object and engine can do with events.
---@class tumble.Emitter
---@field on fun(self: tumble.Source, names: string, handler: fun(event: any)): function Adds a handler, and returns it. Spaces separate the names.
---@field off fun(self: tumble.Source, names?: string|function, handler?: function) Removes one handler, those of some names, or all.
---@field trigger fun(self: tumble.Source, names: string, event?: table) Calls the handlers now, with a copy of `event`.

---@alias tumble.CollisionName "collisionStart"|"collisionActive"|"collisionEnd"
---@alias tumble.BodyEventName "sleepStart"|"sleepEnd"|"outOfBounds"

---@class tumble.Event
---@field name string
---@field source tumble.Source What the handler was added to.

---@class tumble.Touch
---@field point tumble.Vector
---@field depth number
---@field speed number How fast they were closing before the impact.
---@field impulse number The step's total.
---@field isSensor boolean

---A contact, as one of its bodies sees it.
---@class tumble.Hit: tumble.Touch
---@field body tumble.Body
---@field other tumble.Body
---@field part tumble.Body The part of `body` that touches, or `body` itself.
---@field otherPart tumble.Body
---@field normal tumble.Vector From `other` to `body`.

---A contact, as the engine sees it.
---@class tumble.Pair: tumble.Touch
---@field bodyA tumble.Body
---@field bodyB tumble.Body
---@field partA tumble.Body
---@field partB tumble.Body
---@field normal tumble.Vector From A to B.

---@class tumble.HitEvent: tumble.Hit, tumble.Event

---@class tumble.PairsEvent: tumble.Event
---@field pairs tumble.Pair[]
---@field timestamp number In milliseconds.

---@class tumble.BodyEvent: tumble.Event
---@field body tumble.Body

---@class tumble.BreakEvent: tumble.Event
---@field constraint tumble.Constraint

---@class tumble.MemberEvent: tumble.Event
---@field object tumble.Body|tumble.Constraint|tumble.Composite

---@class tumble.UpdateEvent: tumble.Event
---@field timestamp number In milliseconds.
---@field delta number The milliseconds that `update` was given.
