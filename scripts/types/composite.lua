---@meta
-- Composites.

---An object, or a list, which may hold lists.
---@alias tumble.Members tumble.Object|tumble.Members[]

---@class tumble.CompositeOptions: tumble.Names
---@field bodies? tumble.Body[]
---@field constraints? tumble.Constraint[]
---@field composites? tumble.Composite[]

---Holds bodies, constraints and composites. The fields listed here are read-only.
---@class tumble.Composite: tumble.Object, tumble.CompositeMethods
---@field bodies tumble.Body[] Its own.
---@field constraints tumble.Constraint[] Its own.
---@field composites tumble.Composite[] Its own.
---@field parent tumble.Composite?

---Those that change a composite return it.
---@class tumble.CompositeMethods: tumble.Emitter
---@field add fun(self: tumble.Composite, objects: tumble.Members): tumble.Composite An object has one parent, so this may move it.
---@field remove fun(self: tumble.Composite, objects?: tumble.Members, deep?: boolean): tumble.Composite From any depth, unless `deep` is false. With no argument, it leaves its own parent.
---@field move fun(self: tumble.Composite, objects: tumble.Members, target: tumble.Composite): tumble.Composite Within one world, bodies keep their contacts and constraints.
---@field clear fun(self: tumble.Composite, keepStatic?: boolean, deep?: boolean): tumble.Composite
---@field get fun(self: tumble.Composite, id: string|number, type?: tumble.ObjectType): any At any depth. Tries bodies, constraints, then composites.
---@field find fun(self: tumble.Composite, labelOrTag: string, type?: tumble.ObjectType): any[] At any depth.
---@field allBodies fun(self: tumble.Composite, into?: table): tumble.Body[] Its own, then each child's. The list is shared: to change it, pass a table of your own.
---@field allConstraints fun(self: tumble.Composite, into?: table): tumble.Constraint[]
---@field allComposites fun(self: tumble.Composite, into?: table): tumble.Composite[]
---@field translate fun(self: tumble.Composite, x: number|tumble.Point, y?: number|boolean, recursive?: boolean): tumble.Composite
---@field rotate fun(self: tumble.Composite, angle: number, point?: tumble.Point, recursive?: boolean): tumble.Composite About the middle of its bounds, or the point.
---@field scale fun(self: tumble.Composite, x: number, y?: number, point?: tumble.Point, recursive?: boolean): tumble.Composite Anchors and lengths follow.
---@field bounds fun(self: tumble.Composite): tumble.Bounds
---@field clone fun(self: tumble.Composite): tumble.Composite A detached copy of all that is in it.
---@field on fun(self: tumble.Composite, names: string, handler: fun(event: any)): function Adds a handler, and returns it. Spaces separate the names.
---@field on fun(self: tumble.Composite, name: tumble.CollisionName, handler: fun(hit: tumble.HitEvent)): function For each body under it.
---@field on fun(self: tumble.Composite, name: tumble.BodyEventName, handler: fun(event: tumble.BodyEvent)): function For each body under it.
---@field on fun(self: tumble.Composite, name: "break", handler: fun(event: tumble.BreakEvent)): function For each constraint under it.
---@field on fun(self: tumble.Composite, name: "beforeAdd"|"afterAdd"|"beforeRemove"|"afterRemove", handler: fun(event: tumble.MemberEvent)): function For one object at a time.

---@class tumble.CompositeModule: tumble.CompositeMethods
---@field create fun(options?: tumble.CompositeOptions): tumble.Composite
