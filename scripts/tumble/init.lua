-- Completes the `tumble` table that the C bindings have begun.
local native = require("tumble.native")
local tumble = native.tumble

require("tumble.frozen")
require("tumble.body")
require("tumble.json")
tumble.Common = require("tumble.common")
tumble.Random = require("tumble.random")
tumble.Vector = require("tumble.vector")
tumble.Vertices = require("tumble.vertices")
tumble.Bounds = require("tumble.bounds")
tumble.Composites = require("tumble.composites")
require("tumble.assemblies")
tumble.MouseConstraint = require("tumble.mouse_constraint")

-- Without the compiler, the FFI is several times slower than the C bindings.
if jit.status() then require("tumble.fast") end
