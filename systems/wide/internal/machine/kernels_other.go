//go:build !amd64

package machine

func (m *Machine) runKernels() { panic("machine: AVX2 selected without amd64") }
