package tilemap

import (
	"encoding/binary"
	"math"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
)

// A description is all that a script could learn of an object, as bytes to hash.
type description []byte

func (d description) numbers(values ...float64) description {
	for _, v := range values {
		d = binary.LittleEndian.AppendUint64(d, math.Float64bits(v))
	}
	return d
}

func (d description) text(value string) description {
	return append(d.numbers(float64(len(value))), value...)
}

// properties adds what referred returns for each reference to an object.
func (d description) properties(all []tiled.Property, referred func(id float64) uint64) description {
	d = d.numbers(float64(len(all)))
	for _, p := range all {
		d = d.text(p.Name).text(p.Text).numbers(float64(p.Kind), p.Number).properties(p.Parts, referred)
		if p.Kind == tiled.Reference {
			d = binary.LittleEndian.AppendUint64(d, referred(p.Number))
		}
	}
	return d
}

func (s *spawner) hash(o object, referred func(id float64) uint64) uint64 {
	x, y := s.m.inWorld(o.layer, o.Centre())
	size := o.Size.Over(s.m.file.CellSize)
	d := make(description, 0, 256).text(o.Class).text(o.Name).text(string(o.Shape)).text(o.Text)
	d = d.numbers(x, y, size.X, size.Y, o.Rotation, float64(o.TileID), float64(o.Flips), float64(len(o.Points)))
	for _, p := range o.Points {
		d = d.numbers(p.X, p.Y)
	}
	return xxhash.Sum64(d.properties(o.Properties, referred))
}

// version changes when an object is edited. An object that it refers to and that spawns nothing, such as
// a platform's route, counts as a part of it.
func (s *spawner) version(o object) uint64 {
	return s.hash(o, func(id float64) uint64 {
		part := s.m.objects.find(id)
		if part.Object == nil || s.made[part.Object] != nil {
			return 0
		}
		if _, known := s.hashes[part.Object]; !known {
			s.hashes[part.Object] = s.hash(part, func(float64) uint64 { return 0 })
		}
		return s.hashes[part.Object]
	})
}
