import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { f1, mean, readSets } from '../../../bench/duplicate-sets';
import { describeShared } from '../../../test/support/shared-data';
import { NameIndex } from './name-index';
import { profileOf } from './profile';
import { POSSIBLY, SAME, similarity } from './similarity';

/** Model-labelled pairs, one a line: "name # description ~ name # description". */
const table = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim());

const itemsOf = (line: string) =>
  line.split(' ~ ').map((side) => {
    const [name, description] = side.split(' # ');
    return { name, description };
  });

function scores(line: string) {
  const [a, b] = itemsOf(line).map(profileOf);
  return [similarity(a, b), similarity(b, a)];
}

const SAME_THING = table(`
  Install solar panels ~ Solar panel installation
  Submit application ~ Application submission
  Produce video ~ Video production
  Renew licence ~ License renewal
  Decide on vendor ~ Vendor decision
  Expand warehouse ~ Warehouse expansion
  Shelves ~ Shelf
  Register trademark ~ Trademark registration
  Солнечные панели ~ Солнечная панель
  St. Mary's Hospital ~ Saint Marys Hospital
  Allianz SE ~ Allianz
  Crane hire ~ Hire a crane
  Crane hire ~ Crane rental
  Risk assessment ~ Assessment of risks
  Site survey ~ Conduct site survey
  Grid connection permit ~ Permit for the grid connection
  Batteries ~ Battery
  Inverters ~ inverter
  Market analysis ~ Market analyses
  Transformer ~ Transfomer
  Warehouse lease ~ Warehuose lease
  Enviromental permit ~ Environmental permits
  Maintenance contract ~ Maintainance contract
  Café Zürich ~ Cafe Zurich
  Müller Bau ~ Mueller Bau GmbH
  Ørsted ~ Orsted A/S
  Straße sperren ~ Strasse sperren
  Acme Inc. ~ ACME, Incorporated
  Siemens AG ~ Siemens
  Iberdrola S.A. ~ Iberdrola
  Notion ~ Notion Labs, Inc.
  Monday.com ~ monday
  Johnson & Johnson ~ Johnson and Johnson
  ClickUp ~ Click Up
  Wi-Fi router ~ WiFi router
  E-commerce site ~ Ecommerce site
  IBM ~ International Business Machines
  EIA ~ Environmental impact assessment
  Power purchase agreement (PPA) ~ Power purchase agreement
  Power purchase agreement (PPA) ~ PPA
  R&D budget ~ Research and development budget
  HVAC system ~ HVAC
  Colour optimisation ~ Color optimization
  Phase 2 ~ Phase II
  Second floor wiring ~ 2nd floor wiring
  Three-phase transformer ~ 3-phase transformers
  Transformer T1 ~ T-1 transformer
  5 MW inverter ~ Inverter, 5MW
  1,000 litre tank ~ Tank 1000 litre
  東京の倉庫 ~ 東京倉庫
  太陽光パネルの設置 ~ 太陽光パネル設置
  株式会社山田電機 ~ 山田電機
  变压器采购 ~ 采购变压器
  サーバー移行 ~ サーバ移行
  ＡＢＣ商事 ~ ABC商事
  태양광 패널 설치 ~ 태양광패널 설치
  Аренда крана ~ аренда  крана
  Alquiler de grúas ~ Alquiler grua
  Coda # Documents with tables. ~ Coda # Founded in 2014 and sold in 2024.
  Asana ~ Asana (project management)
  Asana # Project management for teams. ~ Asana project management
  Obsidian ~ Obsidian - local Markdown notes
  Dell XPS 13 Laptop ~ Dell XPS 13
  Siemens 2.5 MVA Transformer ~ Siemens Power Transformer 2.5 MVA
  Confluence # Team wiki for documentation. ~ Atlassian Confluence # Documentation wiki for teams.
  Sony WH-1000XM5 ~ Sony noise-cancelling headphones # The over-ear WH-1000XM5.
  User authentication ~ Authenticate users
  Tesla Megapack ~ Tesla Megapack battery storage
  Tesla Megapack 2 XL ~ Megapack 2XL battery system by Tesla
  Sony WH-1000XM5 wireless headphones ~ Noise-cancelling over-ear Sony WH1000XM5
  Quorvex P40 pump ~ P40 centrifugal water pump from Quorvex
  Voltara SG250HX # String inverter. ~ 250 kW string inverter SG250HX # Made by Voltara.
  Voltara Powerbox # Home battery with 13 kWh of storage. ~ Powerbox home battery # Voltara's 13 kWh storage unit.
  Backup generator # Diesel standby unit for the site. ~ Standby diesel generator # Backup power for the site.
  Lumen X200 projector # projectors; lumen; lx200b; 499.00 ~ lumen lx-200b hd projector black # 479.99
  Paper Kites # The Wrens; Low Tide; Folk; $ 1.29; 3:41 ~ Paper Kites [Explicit] # The Wrens; Low Tide; Folk, Indie; $ 1.29; 3:42
  indexing moving objects # a. novak, b. chen; vldb; 2001 ~ Indexing moving objects # A Novak, B Chen; Proc. VLDB; 2001.0
`);

const DIFFERENT = table(`
  Product launch ~ Production launch
  iPhone ~ iPhone SE
  Galaxy S24 ~ Galaxy S24 FE
  Market research ~ Marketing research
  Project review ~ Projection review
  Policy review ~ Police review
  Trial run ~ Trail run
  Emergency lighting test plan ~ Lighting test plan
  Interviewer guide ~ Interviewee guide
  Flight to Paris ~ Flight from Paris
  Temporary site access road ~ Site access road
  Transformer T1 ~ Transformer T2
  Transformer T1 # Steps 33 kV down for the plant. ~ Transformer T2 # Steps 33 kV down for the plant.
  Transformer T1 # Voltara; oil cooled; 12000.00 ~ Transformer T2 # Voltara; oil cooled; 12000.00
  Transformer T1 ~ Transformer T10
  Pump P1 ~ Pump Q1
  Phase A ~ Phase B
  phase a wiring ~ phase b wiring
  Phase II ~ Phase III
  Phase I trial ~ Phase II trial
  Q1 report ~ Q2 report
  Budget 2026 ~ Budget 2027
  FY2027 budget ~ FY2027 hiring
  First draft ~ Second draft
  Block 1 floor 2 ~ Block 2 floor 1
  Python 3.1 ~ Python 3.10
  5 MW inverter ~ 5 kW inverter
  10 mm cable ~ 16 mm cable
  Small meeting room ~ Large meeting room
  iPhone 15 ~ iPhone 15 Pro
  Boiler ~ Boiler service
  Hotel ~ Hotel spa
  York office ~ New York office
  Slack Business plan ~ Slack Enterprise plan
  RTX 4060 laptop ~ RTX 4070 laptop
  RTX 4060 ~ RTX 4060 Ti
  Sony WH-1000XM4 ~ Sony WH-1000XM5
  Voltara SG250 ~ Voltara SG2500
  Sony WH-1000XM5 headphones ~ Case for Sony WH-1000XM5
  Install SG250HX inverter ~ Inspect SG250HX inverter
  ISO 9001 audit ~ ISO 14001 audit
  North wing roof ~ South wing roof
  Import licence ~ Export licence
  Indoor lighting ~ Outdoor lighting
  Commission the boiler ~ Decommission the boiler
  Install the agent ~ Uninstall the agent
  Microeconomics ~ Macroeconomics
  Flight Oslo to Lima ~ Flight Lima to Oslo
  Refundable deposit for venue ~ Non-refundable deposit for venue
  C++ course ~ C# course
  Painting ~ Printing
  Planning ~ Planting
  Contract list ~ Contact list
  Austria office ~ Australia office
  Notion ~ Motion
  Notion ~ Notion AI
  Microsoft ~ Microsoft Teams
  Microsoft Teams ~ Microsoft Loop
  Inverter ~ Voltara inverter
  Solar panels ~ Solar panel cleaning
  Solar panels # Includes cleaning. ~ Solar panel cleaning
  Notion ~ Notion: pricing
  Notion ~ Compare Notion with the other tools that the team uses today
  Notion # A workspace for notes. ~ Migrate the wiki from Notion to the new intranet before the end of the year
  Coda # An alternative to Notion. ~ Notion # An alternative to Coda.
  Acme Solar # Installs panels in Spain. ~ Borel Solar # Installs panels in Spain.
  Acme Solar Installation Services Ltd # Rooftop panels. ~ Borel Solar Installation Services Ltd # Rooftop panels.
  Acme inverter # Cheaper than Borel. ~ Borel inverter # Dearer than Acme.
  Acme Solar # Installer; Spain; ten year warranty ~ Borel Solar # Installer; Spain; ten year warranty
  Crane hire from Acme # Fifty tonnes; with driver; 900.00 ~ Crane hire from Borel # Fifty tonnes; with driver; 900.00
  Acme Oslo office ~ Acme Lima office
  Procure certified fleet laboratory Turin ~ Procure digital transformer Turin
  Borel Energy gas turbines ~ Borel Energy transformers
  Galaxy S24 ~ Galaxy S24+
  Transformer T100 foundation ~ Transformer T100 cabling
  RTX4060 laptop from Acme ~ RTX4060 laptop from Borel
  Wind turbine blade ~ Wind turbine blade transport
  AB testing ~ Testing
  Software licence ~ Licence
  Acme Corp ~ Apex Corp
  Review coastal turbine contract Oslo ~ Review coastal turbine permit Oslo
  Send the signed planning application and all drawings for the county council solar farm hearing ~ Send the signed planning application and all drawings for the county council wind farm hearing
  第1工場 ~ 第2工場
  第一期工程 ~ 第二期工程
  北倉庫の改修 ~ 南倉庫の改修
  東京支店 ~ 京都支店
  東京支店 ~ 大阪支店
  输入模块 ~ 输出模块
  Almacén norte ~ Almacén sur
  🚀 ~ 🎉
  Paper Kites # The Wrens; Low Tide; Folk; $ 1.29; 3:41 ~ Salt Road # The Wrens; Low Tide; Folk; $ 1.29; 3:40
  Paper Kites # The Wrens; Low Tide; Folk; $ 1.29; 3:41 ~ Paper Kites (Live) # The Wrens; On Stage; Folk; $ 1.29; 5:02
  editor's notes # a. novak; data bulletin; 2001 ~ editor's notes # a. novak; data bulletin; 2002
`);

const NEAR_MISSES = table(`
  Site survey ~ Geotechnical site survey
  Siemens ~ Siemens Energy
  Inverter ~ Voltara inverter
  Grid connection study ~ Grid connection report
`);

describe('similarity', () => {
  it.each(SAME_THING)('joins %s', (line) => {
    expect(Math.min(...scores(line))).toBeGreaterThanOrEqual(SAME);
  });

  it.each(DIFFERENT)('parts %s', (line) => {
    expect(Math.max(...scores(line))).toBeLessThan(SAME);
  });

  it.each(NEAR_MISSES)('asks about %s', (line) => {
    expect(Math.min(...scores(line))).toBeGreaterThanOrEqual(POSSIBLY);
    expect(Math.max(...scores(line))).toBeLessThan(SAME);
  });

  it('does not ask about two of one family', () => {
    expect(scores('Main step-up transformer T1 ~ Main step-up transformer T2')[0]).toBeLessThan(
      POSSIBLY,
    );
  });

  it('scores any text from 0 to 1', () => {
    const text = fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }));
    const named = fc.record({ name: text, description: text }).map(profileOf);
    fc.assert(fc.property(named, named, (a, b) => similarity(a, b) >= 0 && similarity(a, b) <= 1));
  });
});

describe('NameIndex', () => {
  it.each(SAME_THING)('offers the match for %s', (line) => {
    const [a, b] = itemsOf(line);
    const index = new NameIndex<string>();
    index.set('wanted', a.name);
    expect(index.near(b.name, 1)).toEqual(['wanted']);
  });
});

describeShared('labelled record pairs', 'duplicates', () => {
  it('reach a mean F1 of 82', () => {
    const judge = ({ a, b }) => similarity(profileOf(a), profileOf(b)) >= SAME;
    expect(mean(readSets().map(({ pairs }) => f1(pairs, judge)))).toBeGreaterThanOrEqual(82);
  }, 60_000);
});
