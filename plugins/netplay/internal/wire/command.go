package wire

// A datagram repeats every command that is not acknowledged, so one that is sent in each tick is there a dozen
// times over, with much the same arguments. A command that has the mod, the name and the length of a recent one
// in the message therefore names that as its model, and gives only the bytes that differ: a mask for each eight,
// followed by those that it marks. The masks keep what a reader allocates within eight times the message.

// maxModelDistance is how many commands back a model may be: enough for one from each player.
const maxModelDistance = MaxPlayers

func (m *Command) fields(c *codec) {
	distance := 0
	if !c.reading {
		distance = m.closest(c.commands)
	}
	number(c, &distance, min(len(c.commands), maxModelDistance))
	if distance == 0 {
		c.text(&m.Mod)
		c.text(&m.Name)
		c.text(&m.Data)
	} else {
		model := c.commands[len(c.commands)-distance]
		data := c.changes(m.Data, model.Data)
		if c.reading {
			*m = Command{model.Mod, model.Name, data}
		}
	}
	c.commands = append(c.commands, *m)
}

// closest returns how far back the best model is among earlier commands, or 0 if none would save anything.
func (m *Command) closest(earlier []Command) (best int) {
	least := len(m.Mod) + len(m.Name) + len(m.Data)
	for distance := 1; distance <= min(len(earlier), maxModelDistance); distance++ {
		model := earlier[len(earlier)-distance]
		if model.Mod != m.Mod || model.Name != m.Name || len(model.Data) != len(m.Data) || len(m.Data) > MaxText {
			continue
		}
		size := len(m.Data) / 8
		for i := range len(m.Data) {
			size += bit(m.Data[i] != model.Data[i])
		}
		if size < least {
			best, least = distance, size
		}
	}
	return best
}

// changes codes a text by how it differs from a model of its length, and returns it.
func (c *codec) changes(text, model string) string {
	data := []byte(text)
	if c.reading {
		data = []byte(model)
	}
	for start := 0; start < len(data); start += 8 {
		group := data[start:min(start+8, len(data))]
		var mask byte
		for i, b := range group {
			mask |= byte(bit(b != model[start+i])) << i
		}
		fixed(c, &mask)
		c.require(mask>>len(group) == 0)
		for i := range group {
			if mask>>i&1 == 1 {
				fixed(c, &group[i])
			}
		}
	}
	return string(data)
}
