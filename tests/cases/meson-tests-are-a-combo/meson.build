project('lease', 'c')
lease = library('lease', 'src/lease.c')
ronn = find_program('ronn', required: get_option('man'))
if ronn.found()
  custom_target('man', input: 'lease.3.md', output: 'lease.3', command: [ronn, '--pipe', '@INPUT@'], capture: true, build_by_default: true)
endif
if get_option('test_level') != 'none'
  test('unit', executable('unit', 'tests/unit.c', link_with: lease))
endif
if get_option('test_level') == 'full'
  test('device', executable('device', 'tests/unit.c', link_with: lease, dependencies: dependency('umockdev-1.0')))
endif
