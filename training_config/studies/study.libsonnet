// What every study shares. A study adds tables, claims and plots; the systems that they name are run.
{
  scale_name:: 'sample',
  scale:: {
    sample: import 'scales/sample.libsonnet',
    cpu: import 'scales/cpu.libsonnet',
    paper: import 'scales/paper.libsonnet',
  }[$.scale_name],
  catalogue:: (import 'systems.libsonnet')($.scale),

  title: error 'set title',
  note: $.scale.note,
  uses_sample: $.scale.uses_sample,
  seeds: $.scale.seeds,
  claim_seeds: $.scale.claim_seeds,
  tables+: [],
  claims+: [],
  loss_plots+: [],

  // Jsonnet evaluates a field anew at each use, and these locals once.
  systems:
    local catalogue = $.catalogue;
    local find(name) = if name in catalogue then catalogue[name] else error 'no system is named ' + name;
    local names(list) = std.set([name for name in list if name != null]);
    local named = names(
      [std.get(cell, 'system') for table in $.tables for row in table.rows for cell in row[1]]
      + [name for claim in $.claims for name in [claim.system, claim.than]]
      + [panel[1] for plot in $.loss_plots for panel in plot.panels]
    );
    local with_test_data(system) = {
      local config = system.config,
      test_data_path: { [corpus]: config.corpora[corpus].test for corpus in config.dev_corpora },
    } + system;
    {
      [name]: with_test_data(find(name))
      for name in names(named + [std.get(find(name), 'starts_from') for name in named])
    },
}
