from graphlib import TopologicalSorter

import grimp


def test_no_module_of_the_engine_imports_itself_through_others():
    graph = grimp.build_graph("engine", "argumentation", cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)
