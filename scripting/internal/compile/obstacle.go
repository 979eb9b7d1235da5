package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// An Obstacle is a construct that a wide program cannot do.
type Obstacle struct {
	File string
	Line int
	// Reason completes "the entity runs scalar because it".
	Reason string
	// Mistake is the error that scalar code will raise there, if that is known.
	Mistake error

	// incidental is set for making a value, which is not worth a mention if its use is an obstacle too.
	incidental bool
}

// alreadyReported is the panic of an operation on a value that an obstacle has left unknown.
var alreadyReported = &Obstacle{}

func (c *compiler) obstacle(format string, args ...any) *Obstacle {
	o := &Obstacle{Reason: fmt.Sprintf(format, args...)}
	if c.site != nil {
		o.File, o.Line = c.site.Proto.Chunk.File, c.site.Line
	}
	return o
}

// refuse abandons the current operation, for the entities on the path.
func (c *compiler) refuse(format string, args ...any) { panic(c.obstacle(format, args...)) }

// refuseToMake is refuse for an instruction that makes a value out of others.
func (c *compiler) refuseToMake(reason string, parts []value) {
	c.withdrawIncidental(parts)
	o := c.obstacle("%s", reason)
	o.incidental = true
	panic(o)
}

// withdrawIncidental withdraws the incidental obstacles that made some values.
func (c *compiler) withdrawIncidental(values []value) {
	for _, v := range values {
		for _, o := range v {
			if o.cause != nil && o.cause.incidental {
				c.hook.Obstacles = slices.DeleteFunc(c.hook.Obstacles, func(other *Obstacle) bool { return other == o.cause })
			}
		}
	}
}

func (c *compiler) report(o *Obstacle) {
	const most = 100
	same := func(other *Obstacle) bool {
		return other.File == o.File && other.Line == o.Line && other.Reason == o.Reason
	}
	if o != alreadyReported && len(c.hook.Obstacles) < most && !slices.ContainsFunc(c.hook.Obstacles, same) {
		c.hook.Obstacles = append(c.hook.Obstacles, o)
	}
}

// attempt runs an operation. If that is refused, the entities on the path exit, or a survey
// goes on with the unknown value that it returns.
func (c *compiler) attempt(operation func()) (instead value) {
	defer func() {
		r := recover()
		o, refused := r.(*Obstacle)
		switch {
		case r == nil:
			return
		case !refused:
			panic(r)
		}
		c.report(o)
		instead = c.just(variant{kind: unknown, cause: o})
		if !c.surveying {
			c.leave()
		}
	}()
	operation()
	return nil
}

// text spells an operand of the current instruction as the script does.
func (c *compiler) text(operand int) string {
	if operand < len(c.site.Operands) {
		return resolve.Spell(c.site.Operands[operand])
	}
	return "a global"
}

// escape makes text safe to put in a format.
func escape(text string) string { return strings.ReplaceAll(text, "%", "%%") }
