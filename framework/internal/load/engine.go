package load

import (
	"fmt"

	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

const minTemporalFrames = 8

var defaultEngine = schema.Engine{
	TickRate:              128,
	PhysicsInterval:       1,
	Rollback:              true,
	TemporalFrames:        minTemporalFrames,
	Numeric:               "float",
	Gravity:               [3]float64{0, -9.81, 0},
	SmoothRate:            20,
	MaxRenderableEntities: 1 << 17,
	MaxCachedEntities:     1 << 18,
	SIMD:                  "auto",
	Width:                 schema.WidthAuto,
}

// An engineSetting is a key of [engine], with the way to store its checked value.
type engineSetting struct {
	tomldoc.Key
	store func(*schema.Engine, *tomldoc.Node)
}

var engineSettings = []engineSetting{
	whole("tick_rate", "ticks per second", 1, 10_000, func(e *schema.Engine) *int { return &e.TickRate }),
	whole("physics_interval", "ticks per physics step", 1, 1024, func(e *schema.Engine) *int { return &e.PhysicsInterval }),
	{
		tomldoc.Key{Name: "rollback", Form: tomldoc.AsBool, Doc: "whether Temporal components keep a history", Example: "rollback = false"},
		func(e *schema.Engine, n *tomldoc.Node) { e.Rollback = n.Bool },
	},
	{
		tomldoc.Key{Name: "temporal_frames", Form: tomldoc.AsInteger, Max: MaxTemporalFrames, Doc: "frames of history; at least 8 are kept", Example: "temporal_frames = 128"},
		func(e *schema.Engine, n *tomldoc.Node) { e.TemporalFrames = max(int(n.Number), minTemporalFrames) },
	},
	{
		tomldoc.Key{Name: "numeric", Form: tomldoc.AsString, Choices: []string{"float", "fixed"}, Doc: "what a simfloat is", Example: `numeric = "fixed"`},
		func(e *schema.Engine, n *tomldoc.Node) { e.Numeric = n.Text },
	},
	{
		tomldoc.Key{Name: "gravity", Form: tomldoc.AsNumber | tomldoc.AsNumbers, Min: -32767, Max: 32767, Doc: "an acceleration, or how much of it is downward", Example: gravityExample},
		storeGravity,
	},
	{
		tomldoc.Key{Name: "solver", Form: tomldoc.AsString, Choices: []string{"soft", "classic"}, Doc: "how physics solves contacts", Example: `solver = "soft"`},
		func(e *schema.Engine, n *tomldoc.Node) { e.Solver = n.Text },
	},
	{
		tomldoc.Key{Name: "smooth_rate", Form: tomldoc.AsNumber, Max: 10_000, Doc: "how fast smooth closes its gap, per second", Example: "smooth_rate = 20"},
		func(e *schema.Engine, n *tomldoc.Node) { e.SmoothRate = n.Number },
	},
	whole(keyRenderable, "the size of the arena of entities that are drawn", 8, maxEntities, func(e *schema.Engine) *int { return &e.MaxRenderableEntities }),
	whole(keyCached, "the size of both arenas together", 8, maxEntities, func(e *schema.Engine) *int { return &e.MaxCachedEntities }),
	whole(keyRender, "a budget for the render partition", 0, maxEntities, func(e *schema.Engine) *int { return &e.MaxRenderEntities }),
	whole(keyDual, "a budget for the dual partition", 0, maxEntities, func(e *schema.Engine) *int { return &e.MaxDualEntities }),
	whole(keyPhys, "a budget for the phys partition", 0, maxEntities, func(e *schema.Engine) *int { return &e.MaxPhysEntities }),
	{
		tomldoc.Key{Name: "workers", Form: tomldoc.AsString | tomldoc.AsInteger, Choices: []string{"auto"}, Max: 1024, Doc: "threads for wide sweeps", Example: "workers = 4"},
		func(e *schema.Engine, n *tomldoc.Node) { e.Workers = int(n.Number) },
	},
	{
		tomldoc.Key{Name: "simd", Form: tomldoc.AsString, Choices: []string{"auto", "off"}, Doc: "whether kernels use the CPU's vector instructions", Example: `simd = "off"`},
		func(e *schema.Engine, n *tomldoc.Node) { e.SIMD = n.Text },
	},
	{
		tomldoc.Key{Name: "width", Form: tomldoc.AsString, Choices: []string{"auto", "scalar"}, Doc: "whether any tick hook is compiled", Example: `width = "scalar"`},
		func(e *schema.Engine, n *tomldoc.Node) { e.Width = schema.Width(n.Text) },
	},
}

var engineShape = func() tomldoc.Shape {
	shape := tomldoc.Shape{Name: "[engine]", Stray: "a mod's own settings go in [settings]"}
	for _, s := range engineSettings {
		shape.Keys = append(shape.Keys, s.Key)
	}
	return shape
}()

func whole(name, doc string, lo, hi float64, field func(*schema.Engine) *int) engineSetting {
	example := fmt.Sprintf("%s = %d", name, *field(&defaultEngine))
	return engineSetting{
		tomldoc.Key{Name: name, Form: tomldoc.AsInteger, Min: lo, Max: hi, Doc: doc, Example: example},
		func(e *schema.Engine, n *tomldoc.Node) { *field(e) = int(n.Number) },
	}
}

const gravityExample = "gravity = [0, -9.81, 0], or gravity = 9.81"

func storeGravity(e *schema.Engine, n *tomldoc.Node) {
	e.Gravity = [3]float64{0, 0 - n.Number, 0} // The subtraction spares a negative zero.
	for axis, part := range n.Items() {
		e.Gravity[axis] = part.Number
	}
}

// MaxTemporalFrames is the longest history.
const MaxTemporalFrames = 4096
