---@meta
-- Constraints.

---@alias tumble.ConstraintKind "distance"|"rope"|"hinge"|"slider"|"wheel"|"weld"

---How `drawWorld` draws a constraint.
---@class tumble.ConstraintRender: tumble.Drawn
---@field type? "auto"|"line"|"pin"|"spring"
---@field anchors? boolean Whether to mark its ends.

---What a constraint takes as options, and has as fields.
---@class tumble.ConstraintSettings
---@field kind? tumble.ConstraintKind Default "distance".
---@field bodyA? tumble.Body Nil is the world.
---@field bodyB? tumble.Body
---@field pointA? tumble.Point An offset from the body's centre, which then turns with it. With no body, a point in the world.
---@field pointB? tumble.Point
---@field axis? tumble.Point Of a slider or a wheel. It turns with A.
---@field length? number Default: the distance at the start. Under 0.01 it is a pin.
---@field stiffness? number Matter.js's. Under 0.5 it is a spring.
---@field damping? number Matter.js's.
---@field frequency? number Makes it a spring of this many hertz.
---@field dampingRatio? number At 1 a spring settles without swinging.
---@field min? number A limit on its length, angle or travel.
---@field max? number
---@field motorSpeed? number A velocity of B against A. Nil is no motor.
---@field maxMotorForce? number A force or a torque. Alone, it brakes.
---@field maxForce? number The most that a pin pulls with.
---@field breakForce? number Above this it is removed, and gets `break`.
---@field referenceAngle? number B's angle less A's that counts as zero. Default: as at the start.
---@field collideConnected? boolean Default: true only for a distance or a rope with a length.
---@field render? tumble.ConstraintRender

---@class tumble.ConstraintOptions: tumble.ConstraintSettings, tumble.Names
---@field anchor? tumble.Point One point in the world for both ends.
---@field angularStiffness? any Matter.js's; unused.

---A joint or a spring. The fields listed here are read-only.
---@class tumble.Constraint: tumble.Object, tumble.ConstraintSettings, tumble.ConstraintMethods
---@field composite tumble.Composite?
---@field isActive boolean False until its bodies share its world.
---@field angle number B's against A's, from the reference angle.
---@field translation number Along the axis.
---@field reactionForce tumble.Vector What it did to B in the last step.
---@field reactionTorque number

---@class tumble.ConstraintMethods: tumble.Emitter
---@field currentLength fun(self: tumble.Constraint): number
---@field pointAWorld fun(self: tumble.Constraint): tumble.Vector
---@field pointBWorld fun(self: tumble.Constraint): tumble.Vector
---@field clone fun(self: tumble.Constraint): tumble.Constraint A detached copy, on the same bodies.
---@field remove fun(self: tumble.Constraint) Leaves its composite.
---@field on fun(self: tumble.Constraint, names: string, handler: fun(event: any)): function Adds a handler, and returns it. Spaces separate the names.
---@field on fun(self: tumble.Constraint, name: "break", handler: fun(event: tumble.BreakEvent)): function Its force went over `breakForce`.

---@class tumble.ConstraintModule: tumble.ConstraintMethods
---@field create fun(options: tumble.ConstraintOptions): tumble.Constraint
