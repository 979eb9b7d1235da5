package gl

import (
	"fmt"
	"image"
	"reflect"

	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// A pass draws what one camera sees: the picture's, or the sun's for a shadow map.
type pass struct {
	camera                      scene.Camera
	size                        image.Point
	perPixel, shadowed, casting bool
}

// drawPass clears the depths of the framebuffer that is bound, and draws to it.
func (r *Renderer) drawPass(p pass, batches []scene.Batch) (err error) {
	r.pass, r.program = p, nil
	r.passes++
	r.viewport(rect{width: uintptr(p.size.X), height: uintptr(p.size.Y)})
	r.depthMask(true)
	r.clearBuffer(depthBuffer, [4]float32{1})
	for _, batch := range batches {
		if batch.Plane != nil {
			err = r.drawPlane(batch.Plane)
		} else {
			err = r.draw(batch)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Renderer) setPassUniforms() {
	picture := &r.scene.Picture
	r.uniformMatrix(r.uniform("projection"), matrix(r.pass.camera.Projection()))
	r.uniform1f(r.uniform("progress"), float32(picture.Progress))
	r.uniform4f(r.uniform("screen"), [4]float32{float32(r.pass.size.X), float32(r.pass.size.Y)})
	if !r.pass.casting {
		r.setUniform("u", reflect.ValueOf(&picture.Light).Elem())
	}
}

// setUniform gives a shader the Go value from whose type its own was generated.
func (r *Renderer) setUniform(name string, v reflect.Value) {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[geom.Vec]():
		r.uniform3f(r.uniform(name), vec3(v.Interface().(geom.Vec)))
	case kind == reflect.Float64:
		r.uniform1f(r.uniform(name), float32(v.Float()))
	case kind == reflect.Int:
		r.uniform1i(r.uniform(name), int32(v.Int()))
	case kind == reflect.Bool:
		r.uniform1i(r.uniform(name), int32(bit(v.Bool())))
	case kind == reflect.Array:
		for i := range v.Len() {
			r.setUniform(fmt.Sprintf("%s[%d]", name, i), v.Index(i))
		}
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if !field.Anonymous {
				r.setUniform(name+"."+field.Name, value)
			}
		}
	}
}

func vec3(v geom.Vec) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

func matrix(projection scene.Projection) (columns [4][4]float32) {
	for row, plane := range projection {
		for column, v := range [...]float64{plane.X, plane.Y, plane.Z, plane.Offset} {
			columns[column][row] = float32(v)
		}
	}
	return columns
}
