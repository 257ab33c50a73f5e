// One character, to find out whether any font has it.
#json(bytes(sys.inputs.data))
