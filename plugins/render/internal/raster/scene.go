package raster

import (
	"image"
	"math"

	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/plugins/render/shading"
	"github.com/tnxrun/tnx/systems/geom"
)

// A pass draws what one camera sees: the picture's, or the sun's for a shadow map.
type pass struct {
	*target
	scene            *scene.Scene
	camera           scene.Camera
	light            *shading.Light
	perPixel, smooth bool
}

// Scene draws what the last Sync prepared, with each entity in its latest pose.
func (c *Canvas) Scene(s *scene.Scene) {
	light := s.Picture.Light
	for i, shadow := range s.Picture.Shadows {
		p := pass{target: newDepthTarget(image.Pt(int(light.MapSize), int(light.MapSize))), scene: s, camera: shadow.Camera, light: &light, smooth: c.Smooth}
		p.draw(shadow.Batches)
		light.Depths[i] = p.depths
	}
	p := pass{newTarget(c.RGBA, s.Picture.Antialias), s, s.Picture.Camera, &light, s.Picture.PerPixel, c.Smooth}
	p.draw(s.Batches)
	p.resolve(c.RGBA)
}

func (p *pass) draw(batches []scene.Batch) {
	s, projection := p.scene, p.camera.Projection()
	var vertices []vertex
	for _, batch := range batches {
		if batch.Plane != nil {
			p.drawPlane(batch.Plane)
			continue
		}
		material, poses := &s.Materials[batch.Material], s.Poses[batch.FirstPose:]
		call, mesh, indices := drawCall{pass: p, blended: batch.Blended}, material.Mesh, material.Mesh.Indices
		if batch.Sorted {
			indices = s.Sorted
		}
		s.Each(batch, func(_ int, i *scene.Instance) {
			var pose scene.Pose
			if mesh.Skin != nil {
				pose, poses = poses[0], poses[1:]
			}
			vertices = p.appendVertices(vertices[:0], mesh, i, pose, &projection)
			call.paint = unpack(i.Color)
			call.color = tint(call.paint)
			for _, part := range batch.Parts {
				call.setSurface(part.Surface, material.Sheet, i.Frame)
				for k := indices[part.First:part.End]; len(k) > 0; k = k[3:] {
					// A GPU takes these from a triangle's last corner. The back of a face casts a shadow.
					call.mirrored = vertices[k[2]][mirrored] != 0
					call.oneSided = mesh.Solid || mesh.Vertices[k[2]].OneSided && p.colors != nil
					call.clip([3]*vertex{&vertices[k[0]], &vertices[k[1]], &vertices[k[2]]})
				}
			}
		})
	}
}

// appendVertices does the work of the vertex shader.
func (p *pass) appendVertices(vertices []vertex, mesh *scene.Mesh, i *scene.Instance, pose scene.Pose, projection *scene.Projection) []vertex {
	axes, position, scale, inverse := i.Axes(), i.Position.Vec(), i.Scale.Vec(), i.InverseScale()
	if mesh.Solid {
		scale, inverse = scale.Abs(), inverse.Abs()
	}
	for index := range mesh.Vertices {
		v := &mesh.Vertices[index]
		point, normal, flips := v.Position.Vec(), v.Normal.Vec(), (scale.X < 0) != (scale.Y < 0) != (scale.Z < 0)
		if mesh.Skin != nil {
			joint := mixJoints(p.scene.Joints, pose, &mesh.Skin.Influences[index])
			a := joint.Axes()
			cofactors, volume := geom.Mat{a[1].Cross(a[2]), a[2].Cross(a[0]), a[0].Cross(a[1])}, a[0].Dot(a[1].Cross(a[2]))
			point, normal, flips = joint.Apply(point), cofactors.Apply(normal).Scale(math.Copysign(1, volume)), flips != (volume < 0)
		}
		point = position.Add(axes.Apply(point.Mul(scale)))
		c := tint(unpack(v.Color))
		vertices = append(vertices, vertex{cu: float64(v.U), cv: float64(v.V), red: c[0], green: c[1], blue: c[2], alpha: c[3]})
		out := &vertices[len(vertices)-1]
		out[eu], out[ev] = out[cu], out[cv]
		if mesh.EmissionUV != nil {
			out[eu], out[ev] = float64(mesh.EmissionUV[index][0]), float64(mesh.EmissionUV[index][1])
		}
		out.place(point, projection.Apply(point))
		if flips {
			out[mirrored] = 1
		}
		if !mesh.Unlit && p.colors != nil {
			normal = axes.Apply(normal.Mul(inverse)).Unit()
			out[nx], out[ny], out[nz] = normal.X, normal.Y, normal.Z
			out[frontShade], out[backShade] = p.light.Daylight(normal, 1).X, p.light.Daylight(normal.Neg(), 1).X
		}
	}
	return vertices
}

// mixJoints returns the one joint that moves a vertex as all of its own do, in a pose.
func mixJoints(joints []scene.Joint, pose scene.Pose, influence *scene.Influence) (sum scene.Joint) {
	for k, weight := range influence.Weights {
		if weight == 0 {
			continue
		}
		from, to := &joints[pose.From+uint32(influence.Joints[k])], &joints[pose.To+uint32(influence.Joints[k])]
		for row := range sum {
			for column := range sum[row] {
				sum[row][column] += weight * (from[row][column] + (to[row][column]-from[row][column])*pose.Blend)
			}
		}
	}
	return sum
}
