//go:build amd64 || arm64

package gl

import (
	"errors"
	"image"
	"strings"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

// A fakeDriver does nothing, except to raise an error in one function.
type fakeDriver struct {
	failing string
	code    driverError
	raised  driverError
	// functions has those that answer, and those that do and do not fail.
	functions map[string]uintptr
}

func newFakeDriver() *fakeDriver {
	d := &fakeDriver{}
	d.functions = map[string]uintptr{
		"glCheckFramebufferStatus": purego.NewCallback(func() uintptr { return uintptr(complete) }),
		"glGetError": purego.NewCallback(func() (code uintptr) {
			code, d.raised = uintptr(d.raised), 0
			return code
		}),
		"glGetIntegerv": purego.NewCallback(func(name uintptr, to *int32) uintptr {
			if enum(name) == maxTextureSize {
				*to = 2048
			}
			return 0
		}),
		"fail": purego.NewCallback(func() uintptr { d.raised = d.code; return 0 }),
		"pass": purego.NewCallback(func() uintptr { return 0 }),
	}
	return d
}

func (d *fakeDriver) lookUp(name string) (uintptr, error) {
	if address, ok := d.functions[name]; ok {
		return address, nil
	}
	if name == d.failing {
		return d.functions["fail"], nil
	}
	return d.functions["pass"], nil
}

func texturedTriangle() *scene.Scene {
	part := scene.Part{Span: scene.Span{End: 3}}
	part.Texture = &scene.Image{RGBA: image.NewRGBA(image.Rect(0, 0, 5, 3))}
	mesh := &scene.Mesh{Vertices: make([]scene.Vertex, 3), Indices: []uint32{0, 1, 2}}
	return &scene.Scene{
		Instances: make([]scene.Instance, 512), Materials: []scene.Material{{Mesh: mesh}},
		Batches: []scene.Batch{{Span: scene.Span{End: 1}, Parts: []scene.Part{part}}},
	}
}

func TestAFailedAllocationSaysWhatItWasFor(t *testing.T) {
	d, s := newFakeDriver(), texturedTriangle()
	d.code = outOfMemory
	for failing, want := range map[string]func(*Renderer) (string, error){
		"glRenderbufferStorage": func(r *Renderer) (string, error) {
			_, err := r.Retarget(image.Pt(64, 32), [4]uint8{})
			return "a picture of 64 × 32 pixels", err
		},
		"glTexImage2D": func(r *Renderer) (string, error) { return "room for 512 entities", r.Draw(s, DrawOptions{}) },
		"glTexImage3D": func(r *Renderer) (string, error) {
			r.dropAssets()
			return "a texture of 5 × 3 pixels", r.draw(s.Batches[0])
		},
		"glBufferData": func(r *Renderer) (string, error) {
			r.dropAssets()
			return "a mesh of 1 triangles", r.draw(s.Batches[0])
		},
	} {
		d.failing, d.raised = failing, 0
		r := newRenderer(newAPI(d.lookUp, func(err error) { t.Error(err) }))
		r.programs[variant{textured: true, cuts: true}] = &program{uniforms: map[string]uniformID{}}
		if failing != "glTexImage2D" {
			r.scene = s
		}
		if what, err := want(r); !errors.Is(err, outOfMemory) || !strings.Contains(err.Error(), "cannot make "+what) {
			t.Errorf("when %s fails, the error is %v", failing, err)
		}
	}
}

func TestAnotherCallsErrorIsOneWarningUnlessMemoryRanOut(t *testing.T) {
	var warnings []string
	d := newFakeDriver()
	g := newAPI(d.lookUp, func(err error) { warnings = append(warnings, err.Error()) })
	for range 3 {
		d.raised = 0x0502
		if err := g.allocate("a buffer", func() {}); err != nil {
			t.Errorf("an allocation is blamed for an earlier error: %v", err)
		}
	}
	if len(warnings) != 1 || warnings[0] != "before making a buffer: OpenGL error 0x0502, invalid operation" {
		t.Errorf("the warnings are %q", warnings)
	}
	d.raised = outOfMemory
	if err := g.check("in the HUD"); !errors.Is(err, outOfMemory) {
		t.Errorf("running out of memory gives %v", err)
	}
}
