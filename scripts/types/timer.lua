---@meta
-- What `tumble.timer` takes from the modules beside it.

---@class tumble.Timers
---@field ease table<string, fun(t: number): number> The curves of `tween`, by name.
---@field tween fun(seconds: number, target: table|userdata, goals: table, options?: tumble.TweenOptions): tumble.Timer Moves the target's numbers to the goals, which are shaped like it: `{ x = 10, render = { opacity = 0 } }`.
---@field run fun(fn: fun(), options?: tumble.TimerOptions): tumble.Timer Runs `fn` at once, as far as its first `wait`, and the rest as each wait ends.
---@field wait fun(what?: number|tumble.Timer|fun(): any) Holds up a task for some seconds, until a timer is over, or until a function returns true. Default: one step.
