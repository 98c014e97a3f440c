project('targets', 'c')
test('unit', executable('unit', 'code.c', 'test.c'))
