package gl

import (
	"fmt"
	"unsafe"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

const (
	texelsEach = int(unsafe.Sizeof(scene.Instance{}) / 16)
	// perRow keeps a row within the 2,048 texels that every driver allows.
	perRow = 512
)

// instances is a scene's, on the GPU.
type instances struct {
	current, previous uintptr
	// reader is a framebuffer on current, to copy from.
	reader uintptr
}

func (g *api) newInstances(columns int) (in instances, err error) {
	rows := uintptr((columns + perRow - 1) / perRow)
	if most := g.integer(maxTextureSize); rows > most {
		return in, fmt.Errorf("this GPU can draw %d entities, and max_renderable_entities is %d", most*perRow, columns)
	}
	allocate := func(unit uintptr) uintptr {
		texture := g.newTexture(unit, nearest, nearest)
		g.call("TexImage2D", texture2D, 0, rgba32UI, uintptr(perRow*texelsEach), rows, 0, rgbaInteger, unsignedInt, 0)
		return texture
	}
	in = instances{allocate(unitCurrent), allocate(unitPrevious), g.generate("Framebuffers")}
	return in, g.attach(in.reader, in.current)
}

// attach leaves a framebuffer bound, and drawing to a texture.
func (g *api) attach(frame, texture uintptr) error {
	g.call("BindFramebuffer", framebuffer, frame)
	g.call("FramebufferTexture2D", framebuffer, colorAttachment, texture2D, texture, 0)
	if status := uint32(g.call("CheckFramebufferStatus", framebuffer)); status != complete {
		return fmt.Errorf("the driver refuses a framebuffer, with status %#x", status)
	}
	return nil
}

func (g *api) removeInstances(in instances) {
	g.remove("Framebuffers", in.reader)
	g.remove("Textures", in.current)
	g.remove("Textures", in.previous)
}

// upload keeps what some spans were, and then replaces them.
func (g *api) upload(in instances, all []scene.Instance, spans []scene.Span) {
	if len(spans) == 0 {
		return
	}
	g.call("BindFramebuffer", framebuffer, in.reader)
	g.bind(unitPrevious, in.previous)
	eachRectangle(spans, func(_ int, x, y, width, height uintptr) {
		g.call("CopyTexSubImage2D", texture2D, 0, x, y, x, y, width, height)
	})
	g.bind(unitCurrent, in.current)
	eachRectangle(spans, func(first int, x, y, width, height uintptr) {
		g.call("TexSubImage2D", texture2D, 0, x, y, width, height, rgbaInteger, unsignedInt, uintptr(unsafe.Pointer(&all[first])))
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
