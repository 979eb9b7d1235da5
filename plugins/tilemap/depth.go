package tilemap

import "slices"

// layerGap is the distance along Z from one layer to the next.
const layerGap = 0.01

// findDepths returns the Z of each layer. Entities spawn at 0, so that is where the frontmost layer that spawns any
// is, and the others keep their order around it. A number in the property z moves a layer, and the layers of a group.
func (m *Map) findDepths() []float64 {
	layers := m.file.Layers
	zero := len(layers)
	for _, o := range slices.Backward(m.objects.all) {
		if m.spawned[o.Object] {
			zero = slices.Index(layers, o.layer)
			break
		}
	}
	depths := make([]float64, len(layers))
	for i, l := range layers {
		depths[i] = float64(i-zero) * layerGap
		for owner := l; owner != nil; owner = owner.Parent {
			if z, ok := owner.Properties.Find("z").AsNumber(); ok {
				depths[i] = z
				break
			}
		}
	}
	return depths
}
