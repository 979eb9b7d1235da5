package gl

import (
	"fmt"
	"unsafe"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

const (
	texelsEach = int(unsafe.Sizeof(scene.Instance{}) / 16)
	// perRow keeps a row within the 2,048 texels that every driver allows.
	perRow    = 512
	rowTexels = perRow * texelsEach
)

// instances is a scene's Instances on the GPU, as they are and as each was before its last upload.
type instances struct {
	current, previous textureID
	// reader is a framebuffer on current, to copy from.
	reader framebufferID
}

func (g *api) newInstances(columns int) (in instances, err error) {
	rows := (columns + perRow - 1) / perRow
	if most := get[int](g, maxTextureSize); rows > most {
		return in, fmt.Errorf("this GPU can draw %d entities, and max_renderable_entities is %d", most*perRow, columns)
	}
	newTexture := func(unit textureUnit) textureID {
		id := g.newTexture(unit)
		g.texImage(rgba32UI, rowTexels, rows, rgbaInteger, unsignedInt)
		return id
	}
	err = g.allocate(fmt.Sprintf("room for %d entities, which is max_renderable_entities", columns), func() {
		in = instances{newTexture(unitCurrent), newTexture(unitPrevious), generate[framebufferID](g)}
	})
	if err != nil {
		return in, err
	}
	return in, g.attach(in.reader, in.current)
}

// attach leaves a framebuffer bound, and drawing to a texture.
func (g *api) attach(frame framebufferID, texture textureID) error {
	g.bindFramebuffer(frame)
	g.framebufferTexture(colorAttachment, texture)
	return g.requireComplete()
}

func (g *api) requireComplete() error {
	if status := g.framebufferStatus(); status != complete {
		return fmt.Errorf("the driver refuses a framebuffer, with status %#x", status)
	}
	return nil
}

func (g *api) removeInstances(in instances) {
	remove(g, in.reader)
	remove(g, in.current)
	remove(g, in.previous)
}

// upload copies some spans from current to previous, and then replaces them in current.
func (g *api) upload(in instances, all []scene.Instance, spans []scene.Span) {
	if len(spans) == 0 {
		return
	}
	g.bindFramebuffer(in.reader)
	g.bind(unitPrevious, in.previous)
	eachRectangle(spans, func(_ int, x, y, width, height uintptr) {
		g.copyTexSubImage(rect{x, y, width, height})
	})
	g.bind(unitCurrent, in.current)
	eachRectangle(spans, func(first int, x, y, width, height uintptr) {
		texSubImage(g, rect{x, y, width, height}, rgbaInteger, unsignedInt, all[first:])
	})
}

// eachRectangle covers spans with whole rows and parts of rows, in texels. It joins those that
// abut, which come in either order.
func eachRectangle(spans []scene.Span, visit func(first int, x, y, width, height uintptr)) {
	for len(spans) > 0 {
		span := spans[0]
		for spans = spans[1:]; len(spans) > 0 && (spans[0].First == span.End || spans[0].End == span.First); spans = spans[1:] {
			span = scene.Span{First: min(span.First, spans[0].First), End: max(span.End, spans[0].End)}
		}
		for first := span.First; first < span.End; {
			width, height := min(perRow-first%perRow, span.End-first), 1
			if width == perRow {
				height = (span.End - first) / perRow
			}
			visit(first, uintptr(first%perRow*texelsEach), uintptr(first/perRow), uintptr(width*texelsEach), uintptr(height))
			first += width * height
		}
	}
}
