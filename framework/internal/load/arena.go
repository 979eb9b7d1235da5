package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

const (
	keyRenderable = "max_renderable_entities"
	keyCached     = "max_cached_entities"
	keyRender     = "max_render_entities"
	keyDual       = "max_dual_entities"
	keyPhys       = "max_phys_entities"
)

// A size is an arena setting with its final value.
type size struct {
	key   string
	value int
}

// checkArenas checks that what is promised to each arena fits in it. If not,
// the game gets the default sizes, so that storage can still be laid out.
func (c *configuration) checkArenas() {
	e := &c.game.Engine
	renderable := size{keyRenderable, e.MaxRenderableEntities}
	drawn := c.fits(renderable, size{keyRender, e.MaxRenderEntities}, size{keyDual, e.MaxDualEntities})
	cached := c.fits(size{keyCached, e.MaxCachedEntities}, renderable, size{keyPhys, e.MaxPhysEntities})
	if !drawn || !cached {
		e.MaxRenderableEntities, e.MaxCachedEntities = defaultEngine.MaxRenderableEntities, defaultEngine.MaxCachedEntities
		e.MaxRenderEntities, e.MaxDualEntities, e.MaxPhysEntities = 0, 0, 0
	}
}

// fits blames the last of the settings to be given, as the one that broke the sum.
func (c *configuration) fits(limit size, parts ...size) bool {
	sum, involved := 0, []string{limit.key}
	var terms []string
	for _, part := range parts {
		if part.value > 0 {
			sum += part.value
			involved, terms = append(involved, part.key), append(terms, c.describe(part))
		}
	}
	if sum <= limit.value {
		return true
	}
	if slices.ContainsFunc(involved, func(key string) bool { return c.faulty[key] }) {
		return false
	}
	for _, n := range slices.Backward(c.given) {
		if slices.Contains(involved, n.Key) {
			c.Errorf(n.Pos(), "%s exceeds %s", strings.Join(terms, " + "), c.describe(limit)).
				WithHint(fmt.Sprintf("raise %s to at least %d, or lower %s", limit.key, sum, tomldoc.Or(involved[1:])))
			break
		}
	}
	return false
}

func (c *configuration) isGiven(key string) bool {
	return slices.ContainsFunc(c.given, func(n *tomldoc.Node) bool { return n.Key == key })
}

func (c *configuration) describe(s size) string {
	if c.isGiven(s.key) {
		return fmt.Sprintf("%s (%d)", s.key, s.value)
	}
	return fmt.Sprintf("%s (%d by default)", s.key, s.value)
}

// growArenas makes room for the entity types, unless the game has chosen its sizes. A type
// takes a whole chunk for its first entity, so many types could fill an arena with few
// entities. Once those chunks would take over an eighth of it, it grows by all of them.
func (c *configuration) growArenas() {
	if c.isGiven(keyRenderable) || c.isGiven(keyCached) {
		return
	}
	var drawn, others int
	for _, t := range c.game.Entities {
		switch {
		case t.Abstract:
		case slices.ContainsFunc(t.Components, func(c *schema.Component) bool { return c.Group&storage.GroupRender != 0 }):
			drawn += t.EntitiesPerChunk
		default:
			others += t.EntitiesPerChunk
		}
	}
	grown := func(size, standard, chunks int) int {
		if chunks <= standard/8 {
			return size
		}
		return max(size, min(standard+chunks, maxEntities/2))
	}
	e, standard := &c.game.Engine, defaultEngine
	others = grown(e.MaxCachedEntities-e.MaxRenderableEntities, standard.MaxCachedEntities-standard.MaxRenderableEntities, others)
	e.MaxRenderableEntities = grown(e.MaxRenderableEntities, standard.MaxRenderableEntities, drawn)
	e.MaxCachedEntities = min(e.MaxRenderableEntities+others, maxEntities)
}
